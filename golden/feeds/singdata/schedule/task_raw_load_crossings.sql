-- feeds.sql:7: FERRY.RAW.LOAD_CROSSINGS
-- Runs at 30 2 * * * in Europe/Oslo.
-- warning[DT608]: fields are cast by the target's rules, so rounding and the reading of times can differ, and a missing field is an error
-- warning[DT608]: the job does not know which files Snowflake has loaded, so its first run loads all that are in the stage
-- warning[DT614]: a script runs this load once for each new file, so studio-tasks.sh leaves its graph out
INSERT INTO raw.crossings_loaded_files VALUES ('raw.harbour', '${file}', ${modified}, FALSE);
INSERT INTO raw.crossings
SELECT CAST(id AS BIGINT), IF(
  TYPEOF(left_at) IN ('timestamp', 'timestamp_ltz'),
  CAST(CONVERT_TIMEZONE('UTC', CAST(left_at AS TIMESTAMP)) AS TIMESTAMP_NTZ),
  CAST(left_at AS TIMESTAMP_NTZ)
), JSON_EXTRACT_STRING(PARSE_JSON(TO_JSON(NAMED_STRUCT('route', route))), '$.route.port'), SPLIT_PART('${file}', '/', 2)
  FROM VOLUME raw.harbour
  USING PARQUET
  FILES ('${file}');
UPDATE raw.crossings_loaded_files SET finished = TRUE WHERE source = 'raw.harbour' AND path = '${file}' AND modified = ${modified};
