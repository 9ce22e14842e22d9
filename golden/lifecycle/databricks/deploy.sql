-- Creates each object as last defined, after what it reads. It is safe to run again.

-- changes.sql:3: ORCHARD
CREATE SCHEMA IF NOT EXISTS orchard COMMENT 'Picking and packing';

-- changes.sql:5: ORCHARD.CRATES
CREATE TABLE IF NOT EXISTS orchard.crates (picked_on DATE, net_kilos BIGINT, variety STRING COMMENT 'As on the label')
TBLPROPERTIES ('delta.enableRowTracking' = 'true');

-- changes.sql:19: ORCHARD.DAILY
-- warning[DT404]: the option SHINY_NEW_OPTION is not known, and is left out
CREATE OR REPLACE MATERIALIZED VIEW orchard.daily
  SCHEDULE CRON '0 0/20 * * * ?'
AS
SELECT picked_on, variety, SUM(net_kilos) AS net_kilos FROM orchard.crates GROUP BY picked_on, variety;
COMMENT ON COLUMN orchard.daily.net_kilos IS 'Without the crate';

-- changes.sql:11: ORCHARD.SEASON
CREATE OR REPLACE MATERIALIZED VIEW orchard.season
  SCHEDULE EVERY 1 DAY
AS
SELECT variety, SUM(net_kilos) AS net_kilos FROM orchard.daily GROUP BY variety;
