{{ config(materialized='ephemeral', alias='stg_orders_query') }}

-- Orders as they arrive.
select
    id,
    nvl(region, 'unknown') as region,
    total,
    items,
    {{ snowflake_try_to_date('placed') }} as placed,
    {{ snowflake_try_to_date('shipped') }} as shipped
from {{ source('landing', 'orders') }}
