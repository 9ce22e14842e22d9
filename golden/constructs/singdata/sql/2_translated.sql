-- USE SCHEMA depot.ops;

-- warning[DT304]: a NULL here makes the whole path NULL, and Snowflake's manual does not say that it does
SELECT id, LEVEL AS depth, sites.root AS hub, sites.path AS path
FROM (
  WITH tree_1 AS (
    SELECT
      sites.id,
      sites.region,
      sites.parent,
      CAST(1 AS BIGINT) AS level,
      sites.id AS root,
      '/' || sites.region AS path
    FROM ops.sites
    WHERE parent IS NULL
  ),
  tree_2 AS (
    SELECT
      sites.id,
      sites.region,
      sites.parent,
      parent_2.level + 1 AS level,
      parent_2.root AS root,
      parent_2.path || '/' || sites.region AS path
    FROM ops.sites JOIN tree_1 AS parent_2 ON sites.parent = parent_2.id AND parent_2.level + 1 < 3
  ),
  tree AS (
    SELECT * FROM tree_1 UNION ALL SELECT * FROM tree_2
  )
  SELECT * FROM tree
) AS sites;

-- warning[DT304]: no seed gives Snowflake's sample on Singdata, so the rows differ on each run
SELECT id FROM (SELECT * FROM ops.loads
WHERE RAND() * 100 < 12.5) AS loads;
SELECT l.id FROM (SELECT * FROM ops.loads AS l ORDER BY RAND() LIMIT 20) AS l;

-- warning[DT411]: this becomes 2 INSERTs that each run the query, so they can see different rows, and a failure leaves some done
INSERT INTO ops.light SELECT * FROM (
SELECT id, tons FROM ops.loads
) AS source_rows
WHERE tons < 10;
INSERT INTO ops.heavy (id, tons) SELECT id, tons
FROM (
SELECT id, tons FROM ops.loads
) AS source_rows
WHERE NOT COALESCE(tons < 10, FALSE);

DELETE FROM ops.light WHERE tons = 0; SELECT COUNT(*) AS n FROM ops.light;

SELECT CASE WHEN tons IS NOT NULL THEN GREATEST(tons, 0, -1) END AS tons
FROM ops.loads
WHERE kind IN ('sand', /* by the sack */ 'lime', 'clay');

SELECT s.id, l.tons FROM ops.sites s LEFT JOIN ops.loads l USING (id) LEFT JOIN ops.heavy USING (id);
SELECT s.region FROM ops.sites s INNER JOIN ops.loads l ON l.id = s.id WHERE l.tons > 1;

SELECT * FROM (SELECT
  id,
  SUM(CASE WHEN kind = 'sand' THEN tons END) AS sand_total,
  SUM(CASE WHEN kind = 'lime' THEN tons END) AS lime_total
FROM (SELECT id, kind, tons FROM ops.loads) l
GROUP BY id) AS l;
