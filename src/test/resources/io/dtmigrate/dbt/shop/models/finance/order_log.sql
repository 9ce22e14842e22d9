{{ config(
    materialized='incremental',
    unique_key='id',
    post_hook="delete from {{ this }} where zeroifnull(total) = 0"
) }}

select id, total, placed
from {{ ref('stg_orders') }}
{% if is_incremental() %}
where placed > (select dateadd(day, -3, max(placed)) from {{ this }})
{% endif %}
