-- USE ROLE engineer;
-- USE WAREHOUSE wind_wh;

CREATE SCHEMA IF NOT EXISTS wind.raw;

-- warning[DT404]: Spark gives an Iceberg column no default, so an INSERT that leaves out state writes NULL
CREATE OR REPLACE TABLE wind.raw.readings (
    turbine  STRING NOT NULL,
    read_at  TIMESTAMP_NTZ NOT NULL,
    payload  VARIANT,
    state    STRING
) USING iceberg TBLPROPERTIES ('format-version' = '3');

CREATE SCHEMA IF NOT EXISTS wind.analytics;

CREATE MATERIALIZED VIEW wind.analytics.blade_strain
  USING iceberg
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
CREATE MATERIALIZED VIEW wind.analytics.daily_peaks
  USING iceberg
AS
SELECT turbine, CAST(read_at AS DATE) AS Day, MAX(strain) AS peak, ROUND(AVG(wind_speed) * 10) / 10 AS mean_wind
FROM wind.analytics.blade_strain
GROUP BY 1, 2;

CREATE MATERIALIZED VIEW wind.analytics.recent_alarms
  USING iceberg
AS
SELECT turbine, read_at FROM wind.analytics.blade_strain
WHERE strain > 900 AND read_at > DATEADD(day, -1, CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()));

CREATE MATERIALIZED VIEW wind.analytics.customers_by_nation
  USING iceberg
AS
SELECT c_nationkey, COUNT(*) AS customers FROM snowflake_sample_data.tpch_sf1.customer GROUP BY 1;

DROP TABLE wind.analytics.daily_peaks;
-- error[DT401]: no statement on Spark is sure to drop only what this database holds
-- DROP DATABASE IF EXISTS wind;
-- DROP WAREHOUSE IF EXISTS wind_wh;
