-- CREATE FILE FORMAT till_csv TYPE = CSV SKIP_HEADER = 1 FIELD_OPTIONALLY_ENCLOSED_BY = '"' COMPRESSION = GZIP;
CREATE VOLUME IF NOT EXISTS shop.tills;
-- error[DT401]: PUT has no translation for Singdata
-- PUT file:///tmp/monday.csv @tills;
-- warning[DT608]: Snowflake skips the files that it has loaded before, and this may load them again
COPY INTO shop.sales FROM VOLUME shop.tills (sale_id BIGINT, loaf STRING, price DECIMAL(8, 2), sold_on DATE)
  USING CSV OPTIONS ('header' = 'true', 'quote' = '"', 'escape' = '"', 'multiLine' = 'true', 'nullValue' = '\\N', 'compression' = 'gzip')
  SUBDIRECTORY 'march/';
-- warning[DT608]: a bad row keeps its whole file from loading, and not that row alone
-- warning[DT608]: Singdata's COPY cannot say this, so it is an INSERT, which keeps the files and stops at an error
-- warning[DT608]: Snowflake skips the files that it has loaded before, and this may load them again
INSERT INTO shop.sales (loaf, sold_on)
SELECT -- the old tills have no prices
TRIM(c2), c1 FROM VOLUME shop.tills (c1 DATE, c2 STRING)
  USING CSV OPTIONS ('header' = 'true', 'quote' = '"', 'escape' = '"', 'multiLine' = 'true', 'nullValue' = '\\N', 'compression' = 'gzip')
  FILES ('old.csv.gz');

-- error[DT601]: a storage connection needs the bucket's region, and an AWS role that trusts Singdata
-- A template to finish, which has not been run:
-- CREATE STORAGE CONNECTION IF NOT EXISTS oven_bucket TYPE S3 REGION = '<region>' ROLE_ARN = 'arn:aws:iam::000000000000:role/ovens';
--
-- CREATE STORAGE INTEGRATION oven_bucket
--   TYPE = EXTERNAL_STAGE STORAGE_PROVIDER = 'S3' ENABLED = TRUE
--   STORAGE_AWS_ROLE_ARN = 'arn:aws:iam::000000000000:role/ovens'
--   STORAGE_ALLOWED_LOCATIONS = ('s3://example-ovens/');
-- warning[DT125]: this waits for OVEN_BUCKET
CREATE EXTERNAL VOLUME IF NOT EXISTS shop.oven_files
  LOCATION 's3://example-ovens/log/'
  USING CONNECTION oven_bucket
  RECURSIVE = TRUE;
-- warning[DT304]: Snowflake also reads text such as {a: 1}, where Singdata reads only standard JSON and keeps only 15 digits of a fraction
-- warning[DT608]: each line of a file is parsed as one JSON value, so a value over several lines does not load
-- warning[DT608]: the pipe loads nothing until the bucket's events reach Singdata, and no other pipe may use its volume
-- warning[DT125]: this waits for BAKERY.SHOP.OVEN_FILES
CREATE PIPE IF NOT EXISTS shop.oven_pipe
  VIRTUAL_CLUSTER = 'default'
  INGEST_MODE = 'EVENT_NOTIFICATION'
AS
COPY INTO shop.oven_log FROM (SELECT PARSE_JSON(c1)
  FROM VOLUME shop.oven_files (c1 STRING)
  USING CSV OPTIONS ('sep' = '\001', 'quote' = '\0'))
ON_ERROR = CONTINUE;
-- warning[DT125]: this waits for BAKERY.SHOP.OVEN_PIPE
ALTER PIPE shop.oven_pipe SET PIPE_EXECUTION_PAUSED = TRUE;

CREATE TABLE shop.refunds LIKE shop.sales;
-- warning[DT411]: the stream's last columns are __change_type, __commit_version and __commit_timestamp, so SELECT * differs
CREATE TABLE STREAM shop.sale_changes ON TABLE shop.sales
  WITH PROPERTIES ('TABLE_STREAM_MODE' = 'STANDARD', 'SHOW_INITIAL_ROWS' = 'TRUE');

-- note[DT612]: a later statement drops this, or its schema or database, so it gets no job
-- Its statements, which nothing runs:
-- INSERT INTO shop.refunds
-- SELECT sale_id, loaf, price, sold_on FROM shop.sale_changes
-- WHERE CASE
--   WHEN __change_type IN ('INSERT', 'UPDATE_AFTER') THEN 'INSERT' WHEN __change_type IS NOT NULL THEN 'DELETE'
-- END = 'DELETE'
--   AND NOT __change_type IN ('UPDATE_BEFORE', 'UPDATE_AFTER');
--
-- CREATE TASK record_refunds WAREHOUSE = bakery_wh SCHEDULE = '15 MINUTE' AS
-- INSERT INTO refunds
-- SELECT sale_id, loaf, price, sold_on FROM sale_changes
-- WHERE METADATA$ACTION = 'DELETE' AND NOT METADATA$ISUPDATE;
-- ALTER TASK record_refunds RESUME;

-- warning[DT404]: the transaction is left out, so each write commits by itself, and a failure leaves the earlier ones
-- BEGIN;
-- error[DT401]: the ROLLBACK at 2_loading.sql:28:1 undoes this, and a translation would stay
-- DELETE FROM sales WHERE price IS NULL;
-- error[DT401]: each statement commits by itself, so nothing can be rolled back
-- ROLLBACK;

-- warning[DT411]: a table's history on Singdata starts when it is created there
CREATE TABLE shop.sales_an_hour_ago CLONE shop.sales TIMESTAMP AS OF DATEADD(SECOND, -3600, CURRENT_TIMESTAMP());
-- warning[DT411]: a table's history on Singdata starts when it is created there
SELECT s.loaf FROM shop.sales TIMESTAMP AS OF '2026-03-01 09:00:00'::TIMESTAMP s;
