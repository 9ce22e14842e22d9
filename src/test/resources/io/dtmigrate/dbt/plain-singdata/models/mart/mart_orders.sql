{{ config(
    materialized='dynamic_table',
    schema='mart',
    alias='orders',
    refresh_interval='30 MINUTE',
    refresh_vc='default'
) }}

SELECT
  paid.id AS order_id,
  -- Snowflake: TRY_TO_DATE(placed)
  {{ snowflake_try_to_date('placed') }} AS placed,
  -- Snowflake: TRY_TO_DATE(shipped)
  {{ snowflake_try_to_date('shipped') }} AS shipped,
  '{{ '{#' }}' || '{{ '{%' }} raw %}' AS note -- so is {{ '{#' }} this
FROM {{ ref('paid') }} AS paid
