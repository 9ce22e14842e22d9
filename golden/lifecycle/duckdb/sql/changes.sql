-- SET area = 'orchard';
-- SET source_name = $area || '.crates';
CREATE SCHEMA IF NOT EXISTS orchard;

CREATE TABLE orchard.crates (picked_on DATE, kilos BIGINT);
ALTER TABLE orchard.crates ADD COLUMN variety VARCHAR;
COMMENT ON COLUMN orchard.crates.variety IS 'As on the label';
ALTER TABLE orchard.crates RENAME COLUMN kilos TO net_kilos;
-- ALTER TABLE crates SET CHANGE_TRACKING = TRUE;

-- Written before the table that it reads.
CREATE TABLE orchard.season AS
SELECT variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.daily GROUP BY variety;

CREATE TABLE orchard.daily AS
SELECT picked_on, variety, net_kilos FROM orchard.crates;

DROP TABLE orchard.daily;

-- warning[DT404]: the option SHINY_NEW_OPTION is not known, and is left out
CREATE TABLE orchard.daily AS
SELECT picked_on, variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.crates GROUP BY picked_on, variety;

-- ALTER DYNAMIC TABLE daily SET TARGET_LAG = '20 minutes';
COMMENT ON COLUMN orchard.daily.net_kilos IS 'Without the crate';
-- ALTER DYNAMIC TABLE season SUSPEND;
-- ALTER DYNAMIC TABLE season RESUME;
CREATE OR REPLACE TABLE orchard.daily (picked_on, variety, net_kilos) AS
SELECT picked_on, variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.crates GROUP BY picked_on, variety;
COMMENT ON COLUMN orchard.daily.net_kilos IS 'Without the crate';
CREATE OR REPLACE TABLE orchard.season AS SELECT variety, CAST(SUM(net_kilos) AS BIGINT) AS net_kilos FROM orchard.daily GROUP BY variety;
