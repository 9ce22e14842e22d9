-- USE ROLE engineer;
-- USE WAREHOUSE wind_wh;

CREATE SCHEMA IF NOT EXISTS raw;

-- warning[DT307]: JSON on Singdata holds a number with a point as a DOUBLE, so digits past the 15th are lost, and its text can differ, as 10.0 does from 10
-- warning[DT410]: this becomes Singdata's own table, so engines that read its Iceberg files or catalog lose them
CREATE OR REPLACE TABLE raw.readings (
    turbine  STRING NOT NULL,
    read_at  TIMESTAMP_NTZ NOT NULL,
    payload  JSON,
    state    STRING DEFAULT 'new'
);

CREATE SCHEMA IF NOT EXISTS analytics;

-- warning[DT410]: this becomes Singdata's own table, so engines that read its Iceberg files or catalog lose them
CREATE OR REPLACE DYNAMIC TABLE analytics.blade_strain
  REFRESH INTERVAL '2' MINUTE VCLUSTER default
AS
SELECT
    r.turbine,
    r.read_at,
    -- Snowflake: r.payload:wind:speed_ms::FLOAT
    IF(
      JSON_TYPE(JSON_EXTRACT(r.payload, '$.wind.speed_ms')) = 'JSON_STRING',
      REPLACE(
        REGEXP_REPLACE(LOWER(JSON_EXTRACT_STRING(r.payload, '$.wind.speed_ms')), 'inf(inity)?', 'Infinity'), 'nan',
        'NaN'
      )::DOUBLE,
      JSON_EXTRACT_DOUBLE(r.payload, '$.wind.speed_ms')
    ) AS wind_speed,
    CASE WHEN JSON_TYPE(JSON_EXTRACT(r.payload, '$.blades')) = 'JSON_ARRAY' THEN b.index END + 1                    AS blade,
    -- Snowflake: b.value:strain::INT
    IF(
      JSON_TYPE(JSON_EXTRACT(b.value, '$.strain')) IN ('JSON_DOUBLE', 'JSON_BOOLEAN'),
      CAST(ROUND(JSON_EXTRACT_DOUBLE(b.value, '$.strain')) AS BIGINT),
      COALESCE(
        JSON_EXTRACT_STRING(b.value, '$.strain')::BIGINT,
        ROUND(JSON_EXTRACT_STRING(b.value, '$.strain')::DOUBLE)::BIGINT
      )
    )            AS strain
FROM raw.readings r
     LATERAL VIEW POSEXPLODE(CAST(JSON_EXTRACT(r.payload, '$.blades[*]') AS ARRAY<JSON>)) b AS index, value;
REFRESH DYNAMIC TABLE analytics.blade_strain;

-- Nothing reads this one, so Snowflake never refreshes it.
-- warning[DT202]: WIND.ANALYTICS.DAILY_PEAKS is DOWNSTREAM and no table with a lag reads it, so it never refreshes by itself on Snowflake and gets no timer
CREATE OR REPLACE DYNAMIC TABLE analytics.daily_peaks
AS
SELECT turbine, CAST(read_at AS DATE) AS Day, MAX(strain) AS peak, ROUND(AVG(wind_speed) * 10) / 10 AS mean_wind
FROM analytics.blade_strain
GROUP BY 1, 2;
REFRESH DYNAMIC TABLE analytics.daily_peaks;

-- warning[DT409]: rows depend on the clock here, and Singdata's timer may leave them as they are until their source changes
CREATE OR REPLACE DYNAMIC TABLE analytics.recent_alarms
  REFRESH INTERVAL '1' HOUR VCLUSTER default
AS
SELECT turbine, read_at FROM analytics.blade_strain
WHERE strain > 900 AND read_at > CAST(DATEADD(day, -1, CAST(CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()) AS TIMESTAMP_NTZ)) AS TIMESTAMP_NTZ);
REFRESH DYNAMIC TABLE analytics.recent_alarms;

-- warning[DT123]: SNOWFLAKE_SAMPLE_DATA.TPCH_SF1 becomes clickzetta_sample_data.tpch_100g, which is a hundred times the data
CREATE DYNAMIC TABLE analytics.customers_by_nation
  REFRESH INTERVAL '1' DAY VCLUSTER default
AS
SELECT c_nationkey, COUNT(*) AS customers FROM clickzetta_sample_data.tpch_100g.customer GROUP BY 1;
REFRESH DYNAMIC TABLE analytics.customers_by_nation;

DROP DYNAMIC TABLE analytics.daily_peaks;
-- error[DT401]: no statement on Singdata is sure to drop only what this database holds
-- DROP DATABASE IF EXISTS wind;
-- DROP WAREHOUSE IF EXISTS wind_wh;
