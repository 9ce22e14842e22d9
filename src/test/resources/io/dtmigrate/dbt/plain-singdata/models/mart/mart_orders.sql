{{ config(
    materialized='dynamic_table',
    schema='mart',
    alias='orders',
    refresh_interval='30 MINUTE',
    refresh_vc='default'
) }}

SELECT
  paid.id AS order_id,
  {{ snowflake_try_to_date('placed') }} AS placed,
  {{ snowflake_try_to_date('shipped') }} AS shipped,
  '{{ '{#' }}' || '{{ '{%' }} raw %}' AS note -- so is {{ '{#' }} this
FROM {{ ref('paid') }} AS paid
