-- The fields and rows of the Parquet files in dtmigrate/full/farm.raw.cows/, as a query for DuckDB.
SELECT '7' AS id, '612.50' AS kilos, CAST(0.25 AS DOUBLE) AS ratio, 'Rosa' AS name, TRUE AS milked, '41FF' AS chip,
  '2020-02-29' AS born, '05:30:00.5' AS wakes, '2026-01-05 10:00:00.000001' AS seen,
  '2026-01-05T23:00:00.000000Z' AS sold, '{"calves":[1,2]}' AS notes
UNION ALL BY NAME
SELECT '1' AS dtmigrate_rows, '1' AS dtmigrate_format
