-- Each query counts the rows that break an assumption, and must give 0. Run them with dtmigrate status --checks.

-- farm.sql:4: FARM.MART.TAGS assumes ascii-case
SELECT COUNT(CASE WHEN dt_breaks THEN 1 END) AS breaking_rows
FROM (
SELECT STRLEN(name) <> LENGTH(name) AS dt_breaks
FROM mart.named
) AS checked;
