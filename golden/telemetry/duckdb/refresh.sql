-- Refreshes every dynamic table, upstream first.
CREATE OR REPLACE TABLE analytics.blade_strain AS SELECT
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
CREATE OR REPLACE TABLE analytics.daily_peaks AS SELECT turbine, CAST(read_at AS DATE) AS Day, MAX(strain) AS peak, ROUND(AVG(wind_speed), 1) AS mean_wind
FROM analytics.blade_strain
GROUP BY 1, 2;
CREATE OR REPLACE TABLE analytics.recent_alarms AS SELECT turbine, read_at FROM analytics.blade_strain
WHERE strain > 900 AND read_at > TIMEZONE('UTC', CURRENT_TIMESTAMP) + INTERVAL (-1) DAY;
CREATE OR REPLACE TABLE analytics.customers_by_nation AS SELECT c_nationkey, COUNT(*) AS customers FROM tpch_sf1.customer GROUP BY 1;
