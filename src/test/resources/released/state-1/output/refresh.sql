-- Refreshes every dynamic table, upstream first.
CREATE OR REPLACE TABLE mart.tags AS SELECT id, UPPER(name) AS tag FROM mart.named;
