-- USE ROLE engineer;
-- USE WAREHOUSE wind_wh;

CREATE SCHEMA IF NOT EXISTS wind.raw;

-- warning[DT410]: this is stored as Delta, so engines that read its Iceberg files or catalog lose them
CREATE OR REPLACE TABLE wind.raw.readings (
    turbine  STRING NOT NULL,
    read_at  TIMESTAMP_NTZ NOT NULL,
    payload  VARIANT,
    state    STRING DEFAULT 'new'
) TBLPROPERTIES ('delta.enableRowTracking' = 'true', 'delta.feature.allowColumnDefaults' = 'supported');

CREATE SCHEMA IF NOT EXISTS wind.analytics;

-- warning[DT410]: this is stored as Delta, so engines that read its Iceberg files or catalog lose them
CREATE OR REPLACE MATERIALIZED VIEW wind.analytics.blade_strain
  SCHEDULE CRON '0 0/2 * * * ?'
AS
SELECT
    r.turbine,
    r.read_at,
    VARIANT_GET(r.payload, '$.wind.speed_ms')::DOUBLE AS wind_speed,
    CASE WHEN b.key IS NULL THEN b.index END + 1                    AS blade,
    CAST(CAST(VARIANT_GET(b.value, '$.strain') AS DECIMAL(38, 0)) AS BIGINT)            AS strain
FROM wind.raw.readings r
     CROSS JOIN LATERAL VARIANT_EXPLODE(VARIANT_GET(r.payload, '$.blades')) AS b(index, key, value);

-- Nothing reads this one, so Snowflake never refreshes it.
-- warning[DT202]: WIND.ANALYTICS.DAILY_PEAKS is DOWNSTREAM and no table with a lag reads it, so it never refreshes by itself on Snowflake and gets no timer
CREATE OR REPLACE MATERIALIZED VIEW wind.analytics.daily_peaks
AS
SELECT turbine, CAST(read_at AS DATE) AS Day, MAX(strain) AS peak, ROUND(AVG(wind_speed) * 10) / 10 AS mean_wind
FROM wind.analytics.blade_strain
GROUP BY 1, 2;

CREATE OR REPLACE MATERIALIZED VIEW wind.analytics.recent_alarms
  SCHEDULE EVERY 1 HOUR
AS
SELECT turbine, read_at FROM wind.analytics.blade_strain
WHERE strain > 900 AND read_at > DATEADD(day, -1, CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()));

-- warning[DT123]: SNOWFLAKE_SAMPLE_DATA.TPCH_SF1 becomes samples.tpch, whose rows can differ
CREATE MATERIALIZED VIEW wind.analytics.customers_by_nation
  SCHEDULE EVERY 1 DAY
AS
SELECT c_nationkey, COUNT(*) AS customers FROM samples.tpch.customer GROUP BY 1;

DROP MATERIALIZED VIEW wind.analytics.daily_peaks;
-- error[DT401]: no statement on Databricks is sure to drop only what this database holds
-- DROP DATABASE IF EXISTS wind;
-- DROP WAREHOUSE IF EXISTS wind_wh;
