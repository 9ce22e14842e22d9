{# A dynamic table on Singdata cannot read a view, so the query is an ephemeral model. #}
{{ config(
    materialized='view',
    schema='mart',
    alias='paid'
) }}

select * from {{ ref('paid') }}
