-- feeds.sql:13: FERRY.RAW.RANK_PORTS
-- Runs after task_raw_load_crossings.
-- warning[DT608]: the files get other names, and Singdata writes dates, numbers and quotes in its own way
TRUNCATE TABLE raw.busiest;
-- Ports with one crossing are test runs.
INSERT INTO raw.busiest SELECT port, COUNT(*) FROM raw.crossings GROUP BY port HAVING COUNT(*) > 1;
COPY INTO VOLUME raw.harbour SUBDIRECTORY 'reports/'
  FROM (SELECT * FROM raw.busiest)
  FILE_FORMAT = (TYPE = CSV header = 'true' quote = '"' escape = '"' nullValue = '\\N' compression = 'gzip')
  filename_prefix = 'data';
