-- SET area = 'orchard';
-- SET source_name = $area || '.crates';
CREATE SCHEMA IF NOT EXISTS orchard COMMENT 'Picking and packing';

CREATE TABLE orchard.crates (picked_on DATE, kilos BIGINT) TBLPROPERTIES ('delta.enableRowTracking' = 'true');
ALTER TABLE orchard.crates ADD COLUMN variety STRING COMMENT 'As on the label';
ALTER TABLE orchard.crates SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
ALTER TABLE orchard.crates RENAME COLUMN kilos TO net_kilos;
ALTER TABLE orchard.crates SET TBLPROPERTIES ('delta.enableRowTracking' = 'true');

-- Written before the table that it reads.
CREATE MATERIALIZED VIEW orchard.season
  SCHEDULE EVERY 1 DAY
AS
SELECT variety, SUM(net_kilos) AS net_kilos FROM orchard.daily GROUP BY variety;

CREATE MATERIALIZED VIEW orchard.daily
  SCHEDULE EVERY 1 HOUR
AS
SELECT picked_on, variety, net_kilos FROM orchard.crates;

DROP MATERIALIZED VIEW orchard.daily;

-- warning[DT404]: the option SHINY_NEW_OPTION is not known, and is left out
CREATE MATERIALIZED VIEW orchard.daily
  SCHEDULE EVERY 1 HOUR
AS
SELECT picked_on, variety, SUM(net_kilos) AS net_kilos FROM orchard.crates GROUP BY picked_on, variety;

CREATE OR REPLACE MATERIALIZED VIEW orchard.daily
  SCHEDULE CRON '0 0/20 * * * ?'
AS
SELECT picked_on, variety, SUM(net_kilos) AS net_kilos FROM orchard.crates GROUP BY picked_on, variety;
COMMENT ON COLUMN orchard.daily.net_kilos IS 'Without the crate';
ALTER MATERIALIZED VIEW orchard.season DROP SCHEDULE;
ALTER MATERIALIZED VIEW orchard.season ADD SCHEDULE EVERY 1 DAY;
REFRESH MATERIALIZED VIEW orchard.daily;
REFRESH MATERIALIZED VIEW orchard.season;
