{{ config(
    materialized='dynamic_table',
    schema='report',
    alias='orders',
    refresh_interval='1 HOUR',
    refresh_vc='default'
) }}

SELECT placed, COUNT(*) AS orders FROM {{ ref('mart_orders') }} GROUP BY placed
