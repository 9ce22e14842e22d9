# In this folder: export SPARK_CONF_DIR="$PWD"; spark-sql -f setup.sql; spark-pipelines run
name: dtmigrate
# On a cluster, this must be a path that every machine reaches.
storage: file:///tmp/dtmigrate-pipeline
libraries:
  - glob:
      include: transformations/**
