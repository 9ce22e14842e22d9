{# Disabled by dtmigrate: SYSTEM$TYPEOF has no translation for Singdata: it inspects or controls Snowflake itself. #}
{{ config(enabled=false) }}

select id, system$typeof(total) as kind from {{ ref('stg_orders') }}
