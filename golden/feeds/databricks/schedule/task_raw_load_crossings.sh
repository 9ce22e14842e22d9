#!/bin/sh
# Runs a graph of tasks once. A task is skipped unless those that it runs after have succeeded.
here=$(cd "$(dirname "$0")" && pwd)
succeeded=' '
status=0

sql() {
  dbsqlcli -e "$here/$1.sql"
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

run sql task_raw_load_crossings
run sql task_raw_rank_ports task_raw_load_crossings
exit $status
