{{ config(materialized='ephemeral', alias='paid_query') }}

SELECT * FROM {{ source('raw', 'orders') }} WHERE total > 0
