{# A dynamic table on Singdata cannot read a view, so the query is an ephemeral model. #}
{{ config(materialized='view', alias='stg_orders') }}

select * from {{ ref('stg_orders') }}
