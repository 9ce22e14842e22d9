-- USE SCHEMA ferry.raw;

CREATE SCHEMA IF NOT EXISTS raw;

CREATE TABLE raw.crossings (id BIGINT, left_at TIMESTAMP_NTZ, port STRING, day STRING);
CREATE TABLE raw.busiest (port STRING, crossings BIGINT);
CREATE VOLUME IF NOT EXISTS raw.harbour;

-- warning[DT608]: fields are cast by the target's rules, so rounding and the reading of times can differ, and a missing field is an error
-- warning[DT608]: the job does not know which files Snowflake has loaded, so its first run loads all that are in the stage
-- warning[DT614]: a script runs this load once for each new file, so studio-tasks.sh leaves its graph out
-- note[DT612]: this is the job schedule/task_raw_load_crossings.sql
-- CREATE TASK load_crossings SCHEDULE = 'USING CRON 30 2 * * * Europe/Oslo' AS
-- COPY INTO crossings FROM (
--   SELECT $1:id, $1:left_at, $1:route.port, SPLIT_PART(METADATA$FILENAME, '/', 2)
--   FROM @harbour/crossings/
-- ) PATTERN = '.*/day=[^/]+/.*';

-- warning[DT608]: the files get other names, and Singdata writes dates, numbers and quotes in its own way
-- note[DT612]: this is the job schedule/task_raw_rank_ports.sql
-- CREATE TASK rank_ports AFTER load_crossings AS
-- BEGIN
--   TRUNCATE TABLE busiest;
--   -- Ports with one crossing are test runs.
--   INSERT INTO busiest SELECT port, COUNT(*) FROM crossings GROUP BY port HAVING COUNT(*) > 1;
--   COPY INTO @harbour/reports/ FROM busiest FILE_FORMAT = (TYPE = CSV) HEADER = TRUE OVERWRITE = TRUE;
-- END;

-- ALTER TASK rank_ports RESUME;
-- ALTER TASK load_crossings RESUME;

-- warning[DT608]: Snowflake skips the files that it has loaded before, and this may load them again
COPY INTO raw.busiest FROM (SELECT port, crossings
  FROM VOLUME raw.harbour (port STRING, crossings BIGINT)
  USING PARQUET
  SUBDIRECTORY 'history/');
