-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 1_sources.sql:3: CYCLE_HIRE.RIDES
CREATE SCHEMA IF NOT EXISTS cycle_hire.rides;

-- 1_sources.sql:5: CYCLE_HIRE.RIDES.LANDED
CREATE TABLE IF NOT EXISTS cycle_hire.rides.landed (
    ride_id     BIGINT NOT NULL,
    dock        STRING,
    started_at  TIMESTAMP_NTZ,
    fare        DECIMAL(8, 2),
    electric    BOOLEAN,
    received_at TIMESTAMP_NTZ
) TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 7 days', 'delta.enableRowTracking' = 'true');

-- 2_bronze.sql:2: CYCLE_HIRE.RIDES.BRONZE_RIDES
CREATE OR REPLACE MATERIALIZED VIEW cycle_hire.rides.bronze_rides
  SCHEDULE CRON '0 0/2 * * * ?'
AS
SELECT
    ride_id,
    dock,
    started_at,
    fare, -- corrected rows arrive later, under the same id
    electric,
    received_at
FROM cycle_hire.rides.landed;

-- 3_silver.sql:1: CYCLE_HIRE.RIDES.SILVER_RIDES
CREATE OR REPLACE MATERIALIZED VIEW cycle_hire.rides.silver_rides
  SCHEDULE CRON '0 0/5 * * * ?'
AS
SELECT ride_id, dock, started_at, NVL(fare, 0) AS fare, electric
FROM cycle_hire.rides.bronze_rides
QUALIFY ROW_NUMBER() OVER (PARTITION BY ride_id ORDER BY received_at DESC NULLS FIRST) = 1;

-- 4_gold.sql:1: CYCLE_HIRE.RIDES.GOLD_DOCKS
CREATE OR REPLACE MATERIALIZED VIEW cycle_hire.rides.gold_docks
  COMMENT 'One row for each dock and day'
  SCHEDULE CRON '0 0/10 * * * ?'
AS
SELECT dock, started_at::DATE AS day, COUNT(*) AS rides, SUM(IF(electric, fare, 0)) AS electric_fares
FROM cycle_hire.rides.silver_rides
GROUP BY dock, 2;
