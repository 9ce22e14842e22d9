{{ config(
    materialized='incremental',
    unique_key='id',
    post_hook='delete from {{ this }} where coalesce(total, 0) = 0'
) }}

select id, total, placed
from {{ ref('stg_orders') }}
{% if is_incremental() %}
where placed > (select date_sub(max(placed), 3) from {{ this }})
{% endif %}
