-- The last statement lists the files to load. If the load of one broke off, look for its rows in the table.
-- If they are there, set finished in its row of the _loaded_files table. If not, delete that row.
CREATE TABLE IF NOT EXISTS raw.crossings_loaded_files (source STRING, path STRING, modified BIGINT, finished BOOLEAN);
SELECT ASSERT_TRUE(COUNT(*) = 0, 'A later release of dtmigrate wrote raw.crossings_loaded_files. Translate with that release.')
FROM raw.crossings_loaded_files WHERE source = 'dtmigrate_format' AND modified > 1;
SELECT ASSERT_TRUE(r.n = 0 OR l.n > 0, 'The table has rows, so first list the files that they came from in raw.crossings_loaded_files.')
FROM (SELECT COUNT(*) AS n FROM raw.crossings) r
CROSS JOIN (SELECT COUNT(*) AS n FROM raw.crossings_loaded_files) l;
SELECT DISTINCT CONCAT(IF(l.path IS NULL, 'new:', 'unfinished:'), CAST(f.modified AS STRING), ':', f.relative_path) AS line
FROM (SELECT relative_path, UNIX_TIMESTAMP(last_modified_time) AS modified
  FROM (SHOW VOLUME DIRECTORY raw.harbour)
  WHERE CAST(size AS BIGINT) > 0 AND STARTSWITH(relative_path, 'crossings/') AND CONCAT('/', relative_path) RLIKE '^.*/day=[^/]+/.*$') f
LEFT JOIN raw.crossings_loaded_files l ON l.source = 'raw.harbour' AND l.path = f.relative_path AND l.modified = f.modified
WHERE l.path IS NULL OR NOT l.finished
ORDER BY line;
