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

task="${prefix}_every_1_hour"
id_every_1_hour=$(create "$@")
cz-cli "$@" task save-content "$id_every_1_hour" --file every_1_hour.sql
cz-cli "$@" task save-cron "$id_every_1_hour" --cron '0 0 * * * ? *' --vc 'default'
cz-cli "$@" task save-config "$id_every_1_hour" --self-depends 1 --retry-count 0 --deps clear
cz-cli "$@" task deploy "$id_every_1_hour" --yes
