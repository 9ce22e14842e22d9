CREATE SCHEMA IF NOT EXISTS mart;

CREATE DYNAMIC TABLE mart.herds
  REFRESH INTERVAL '10' MINUTE VCLUSTER big
AS
SELECT id, util.TIDY(herd) AS herd FROM landing.cows;
REFRESH DYNAMIC TABLE mart.herds;

CREATE DYNAMIC TABLE mart.yield
  REFRESH INTERVAL '18' MINUTE VCLUSTER shared
AS
SELECT h.herd, m.litres, CAST(CONVERT_TIMEZONE('Europe/Oslo', CURRENT_TIMESTAMP()) AS DATE) AS seen FROM mart.herds AS h JOIN (SELECT cow, litres FROM dairy.milkings) AS m ON m.cow = h.id;
REFRESH DYNAMIC TABLE mart.yield;

-- source: ec94477dce9b
CREATE OR REPLACE DYNAMIC TABLE mart.moods AS SELECT 0 AS mood FROM landing.cows;

CREATE DYNAMIC TABLE mart.unread
  REFRESH INTERVAL '1' HOUR VCLUSTER shared
AS
SELECT id FROM landing.cows;
REFRESH DYNAMIC TABLE mart.unread;
