{# Disabled by dtmigrate: it waits for SHOP.REPORT.KINDS. #}
{{ config(
    materialized='view',
    schema='report',
    enabled=false
) }}

-- warning[DT125]: this waits for SHOP.REPORT.KINDS
SELECT COUNT(*) AS kinds FROM {{ ref('kinds') }}
