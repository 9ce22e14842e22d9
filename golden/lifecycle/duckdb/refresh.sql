-- Refreshes every dynamic table, upstream first.
CREATE OR REPLACE TABLE orchard.daily (picked_on, variety, net_kilos) AS
SELECT picked_on, variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.crates GROUP BY picked_on, variety;
COMMENT ON COLUMN orchard.daily.net_kilos IS 'Without the crate';
CREATE OR REPLACE TABLE orchard.season AS SELECT variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.daily GROUP BY variety;
