-- feeds.sql:13: FERRY.RAW.RANK_PORTS
-- Runs after task_raw_load_crossings.
-- warning[DT608]: the files get other names, and Databricks writes dates, numbers and quotes in its own way
TRUNCATE TABLE ferry.raw.busiest;
-- Ports with one crossing are test runs.
INSERT INTO ferry.raw.busiest SELECT port, COUNT(*) FROM ferry.raw.crossings GROUP BY port HAVING COUNT(*) > 1;
INSERT OVERWRITE DIRECTORY '/Volumes/ferry/raw/harbour/reports/data_0'
  USING CSV OPTIONS (
    'header' = 'true',
    'quote' = '"',
    'escape' = '"',
    'nullValue' = '\\N',
    'compression' = 'gzip',
    'ignoreLeadingWhiteSpace' = 'false',
    'ignoreTrailingWhiteSpace' = 'false'
  )
  SELECT * FROM ferry.raw.busiest;
