-- Creates each object as last defined, after what it reads. It is safe to run again.

-- changes.sql:3: ORCHARD
CREATE SCHEMA IF NOT EXISTS orchard;

-- changes.sql:5: ORCHARD.CRATES
CREATE TABLE IF NOT EXISTS orchard.crates (picked_on DATE, net_kilos BIGINT, variety VARCHAR);
COMMENT ON COLUMN orchard.crates.variety IS 'As on the label';

-- changes.sql:19: ORCHARD.DAILY
-- warning[DT404]: the option SHINY_NEW_OPTION is not known, and is left out
CREATE OR REPLACE TABLE orchard.daily (picked_on, variety, net_kilos) AS
SELECT picked_on, variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.crates GROUP BY picked_on, variety;
COMMENT ON COLUMN orchard.daily.net_kilos IS 'Without the crate';

-- changes.sql:11: ORCHARD.SEASON
CREATE OR REPLACE TABLE orchard.season AS
SELECT variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.daily GROUP BY variety;
