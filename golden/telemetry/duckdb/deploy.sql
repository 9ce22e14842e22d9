-- Creates each object as last defined, after what it reads. It is safe to run again.

-- turbines.sql:4: WIND.RAW.READINGS
-- warning[DT307]: JSON on DuckDB holds a number with a point as a DOUBLE, so digits past the 15th are lost, and its text can differ, as 10.0 does from 10
CREATE SCHEMA IF NOT EXISTS raw;
CREATE TABLE IF NOT EXISTS raw.readings (
    turbine  VARCHAR NOT NULL,
    read_at  TIMESTAMP NOT NULL,
    payload  JSON,
    state    VARCHAR DEFAULT ('new')
);

-- turbines.sql:13: WIND.ANALYTICS.BLADE_STRAIN
CREATE SCHEMA IF NOT EXISTS analytics;
CREATE OR REPLACE TABLE analytics.blade_strain AS
SELECT
    r.turbine,
    r.read_at,
    JSON_EXTRACT(r.payload, '$.wind.speed_ms')::DOUBLE AS wind_speed,
    CASE WHEN b.key IS NULL THEN b.index END + 1                    AS blade,
    COALESCE(TRY_CAST(JSON_EXTRACT_STRING(b.value, '$.strain') AS BIGINT), CAST(JSON_EXTRACT(b.value, '$.strain') AS BIGINT))            AS strain
FROM raw.readings r
     -- Snowflake: LATERAL FLATTEN(input => r.payload:blades) b
     CROSS JOIN LATERAL (
       SELECT TRY_CAST(key AS INTEGER) AS index, IF(fullkey LIKE '$.%', key, NULL) AS key, value
       FROM JSON_EACH(JSON_EXTRACT(r.payload, '$.blades'))
       WHERE fullkey <> '$'
     ) AS b;

-- turbines.sql:30: WIND.ANALYTICS.DAILY_PEAKS
-- warning[DT202]: WIND.ANALYTICS.DAILY_PEAKS is DOWNSTREAM and no table with a lag reads it, so it never refreshes by itself on Snowflake and gets no timer
CREATE OR REPLACE TABLE analytics.daily_peaks AS
SELECT turbine, CAST(read_at AS DATE) AS Day, MAX(strain) AS peak, ROUND(AVG(wind_speed), 1) AS mean_wind
FROM analytics.blade_strain
GROUP BY 1, 2;

-- turbines.sql:38: WIND.ANALYTICS.RECENT_ALARMS
CREATE OR REPLACE TABLE analytics.recent_alarms AS
SELECT turbine, read_at FROM analytics.blade_strain
WHERE strain > 900 AND read_at > TIMEZONE('UTC', CURRENT_TIMESTAMP) + INTERVAL (-1) DAY;

-- turbines.sql:45: WIND.ANALYTICS.CUSTOMERS_BY_NATION
CREATE OR REPLACE TABLE analytics.customers_by_nation AS
SELECT c_nationkey, COUNT(*) AS customers FROM tpch_sf1.customer GROUP BY 1;
