#!/bin/sh
# Registers the jobs as Singdata Studio tasks, or updates them. Run each job from Studio or the crontab, never both.
# Arguments go to cz-cli: sh studio-tasks.sh -p PROFILE
# FOLDER is the Studio folder. Set PREFIX to keep apart the tasks of projects that share a workspace.
set -eu
cd "$(dirname "$0")"
prefix=${PREFIX:-refresh}
folder=${FOLDER:-dtmigrate}
[ -n "${FOLDER:-}" ] || cz-cli "$@" task create-folder "$folder"

# Creates $task unless it exists, and prints its id.
create() {
  answer=$(cz-cli "$@" task create "$task" --type SQL --folder "$folder" --format json) || true
  id=$(printf '%s\n' "$answer" | sed -n -e 's/.*"data":{"id":"*\([0-9][0-9]*\).*/\1/p' \
    -e 's/.*DUPLICATE_TASK.*task_id=\([0-9][0-9]*\).*/\1/p')
  [ -n "$id" ] || { printf '%s\n' "$answer" >&2; return 1; }
  echo "$id"
}

echo 'Studio cannot run task_raw_load_crossings.sh. Run it from the crontab.' >&2
