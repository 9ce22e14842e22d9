-- feeds.sql:7: FERRY.RAW.LOAD_CROSSINGS
-- Runs at 30 2 * * * in Europe/Oslo.
-- warning[DT608]: fields are cast by the target's rules, so rounding and the reading of times can differ, and a missing field is an error
-- warning[DT608]: the job does not know which files Snowflake has loaded, so its first run loads all that are in the stage
CREATE TABLE IF NOT EXISTS ferry.raw.crossings_loaded_files (source STRING, path STRING, modified BIGINT, finished BOOLEAN);
SELECT ASSERT_TRUE(COUNT(*) = 0, 'A later release of dtmigrate wrote ferry.raw.crossings_loaded_files. Translate with that release.')
FROM ferry.raw.crossings_loaded_files WHERE source = 'dtmigrate_format' AND modified > 1;
SELECT ASSERT_TRUE(r.n = 0 OR l.n > 0, 'The table has rows, so first list the files that they came from in ferry.raw.crossings_loaded_files.')
FROM (SELECT COUNT(*) AS n FROM ferry.raw.crossings) r
CROSS JOIN (SELECT COUNT(*) AS n FROM ferry.raw.crossings_loaded_files) l;
SELECT
  ASSERT_TRUE(
    COUNT(*) = 0,
    'An earlier load broke off. In ferry.raw.crossings_loaded_files, set finished for the files whose rows are in the table, and delete the other unfinished rows.'
  )
FROM ferry.raw.crossings_loaded_files
WHERE source = '/Volumes/ferry/raw/harbour/crossings/ .*/day=[^/]+/.*' AND NOT finished;
INSERT INTO ferry.raw.crossings_loaded_files
SELECT '/Volumes/ferry/raw/harbour/crossings/ .*/day=[^/]+/.*', _metadata.file_path, UNIX_SECONDS(_metadata.file_modification_time), FALSE
FROM read_files('/Volumes/ferry/raw/harbour/crossings/', format => 'binaryFile')
WHERE CONCAT('/', URL_DECODE(REPLACE(SUBSTRING_INDEX(_metadata.file_path, '/Volumes/ferry/raw/harbour/', -1), '+', '%2B'))) RLIKE '^.*/day=[^/]+/.*$'
EXCEPT
SELECT '/Volumes/ferry/raw/harbour/crossings/ .*/day=[^/]+/.*', path, modified, FALSE FROM ferry.raw.crossings_loaded_files;
DECLARE OR REPLACE VARIABLE new_files ARRAY<STRING>;
SET VARIABLE new_files = (
  SELECT COLLECT_LIST(path)
  FROM ferry.raw.crossings_loaded_files
  WHERE source = '/Volumes/ferry/raw/harbour/crossings/ .*/day=[^/]+/.*' AND NOT finished
);
INSERT INTO ferry.raw.crossings
SELECT
  CAST(id AS BIGINT),
  IF(
  TYPEOF(left_at) IN ('timestamp', 'timestamp_ltz'),
  CAST(CONVERT_TIMEZONE('UTC', CAST(left_at AS TIMESTAMP)) AS TIMESTAMP_NTZ),
  CAST(left_at AS TIMESTAMP_NTZ)
),
  VARIANT_GET(PARSE_JSON(TO_JSON(NAMED_STRUCT('route', route))), '$.route.port', 'string'),
  SPLIT_PART(URL_DECODE(REPLACE(SUBSTRING_INDEX(_metadata.file_path, '/Volumes/ferry/raw/harbour/', -1), '+', '%2B')), '/', 2)
FROM read_files('/Volumes/ferry/raw/harbour/crossings/', mergeSchema => 'true', format => 'parquet', schemaEvolutionMode => 'none')
WHERE ARRAY_CONTAINS(session.new_files, _metadata.file_path);
UPDATE ferry.raw.crossings_loaded_files SET finished = TRUE WHERE source = '/Volumes/ferry/raw/harbour/crossings/ .*/day=[^/]+/.*' AND NOT finished;
