SET cz.sql.mv.check.before.replacing.sql = false;
-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 1_raw.sql:1: FARM.RAW.COWS
CREATE SCHEMA IF NOT EXISTS landing;
CREATE TABLE IF NOT EXISTS landing.cows (id DECIMAL(38, 0), herd STRING, owner STRING);

-- 1_raw.sql:2: FARM.RAW.MILKED
CREATE OR REPLACE VIEW landing.milked AS SELECT cow, litres FROM dairy.milkings;

-- 2_mart.sql:1: FARM.MART.HERDS
CREATE SCHEMA IF NOT EXISTS mart;
CREATE OR REPLACE DYNAMIC TABLE mart.herds
  REFRESH INTERVAL '10' MINUTE VCLUSTER big
AS
SELECT id, util.TIDY(herd) AS herd FROM landing.cows;
REFRESH DYNAMIC TABLE mart.herds;

-- 2_mart.sql:4: FARM.MART.YIELD
CREATE OR REPLACE DYNAMIC TABLE mart.yield
  REFRESH INTERVAL '18' MINUTE VCLUSTER shared
AS
SELECT h.herd, m.litres, CAST(CONVERT_TIMEZONE('Europe/Oslo', CURRENT_TIMESTAMP()) AS DATE) AS seen FROM mart.herds AS h JOIN (SELECT cow, litres FROM dairy.milkings) AS m ON m.cow = h.id;
REFRESH DYNAMIC TABLE mart.yield;

-- 2_mart.sql:7: FARM.MART.MOODS
-- source: ec94477dce9b
CREATE OR REPLACE DYNAMIC TABLE mart.moods AS SELECT 0 AS mood FROM landing.cows;

-- 2_mart.sql:10: FARM.MART.UNREAD
CREATE OR REPLACE DYNAMIC TABLE mart.unread
  REFRESH INTERVAL '1' HOUR VCLUSTER shared
AS
SELECT id FROM landing.cows;
REFRESH DYNAMIC TABLE mart.unread;
