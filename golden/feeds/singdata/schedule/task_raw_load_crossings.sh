#!/bin/sh
# Runs a graph of tasks once. A task is skipped unless those that it runs after have succeeded.
here=$(cd "$(dirname "$0")" && pwd)
succeeded=' '
status=0

sql() {
  cz-cli sql --sync --write --timeout 86400 -f "$here/$1.sql"
}

# Runs a load once for each file that it has not read, and then what follows the load.
each_file() {
  files=$(cz-cli sql --sync --write --timeout 86400 -f "$here/$1.files.sql" --format text --limit 0) || { echo "$files" >&2; return 1; }
  failed=0
  while IFS= read -r line; do
    file=${line#*:*:} modified=${line#*:}
    case $line in
      '') ;;
      *[\'\"\\]*) echo "$1 cannot load a file with a quote or a backslash in its name: $file" >&2; failed=1 ;;
      new:*) cz-cli sql --sync --write --timeout 86400 -f "$here/$1.sql" \
        --variable "file=$file" --variable "modified=${modified%%:*}" </dev/null || failed=1 ;;
      unfinished:*) echo "$1: the load of $file broke off. See $1.files.sql." >&2; failed=1 ;;
      *) echo "$1: $line" >&2; failed=1 ;;
    esac
  done <<FILES
$files
FILES
  [ $failed = 0 ] && { [ ! -f "$here/$1.then.sql" ] || sql "$1.then"; }
}

# run HOW TASK [PREDECESSOR]...
run() {
  how=$1 task=$2
  shift 2
  for before; do
    case $succeeded in
      *" $before "*) ;;
      *) echo "$task is skipped, since $before did not succeed" >&2; return ;;
    esac
  done
  if "$how" "$task"; then succeeded="$succeeded$task "; else echo "$task failed" >&2; status=1; fi
}

run each_file task_raw_load_crossings
run sql task_raw_rank_ports task_raw_load_crossings
exit $status
