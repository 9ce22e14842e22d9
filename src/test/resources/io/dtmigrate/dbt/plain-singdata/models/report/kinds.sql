{# Disabled by dtmigrate: SYSTEM$TYPEOF has no translation for Singdata: it inspects or controls Snowflake itself. #}
{{ config(
    materialized='dynamic_table',
    schema='report',
    refresh_interval='1 HOUR',
    refresh_vc='default',
    enabled=false
) }}

-- CREATE DYNAMIC TABLE shop.report.kinds TARGET_LAG = '1 hour' WAREHOUSE = w AS
-- SELECT SYSTEM$TYPEOF(total) AS kind FROM shop.raw.orders;
