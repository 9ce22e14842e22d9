{{ config(materialized='ephemeral', alias='stg_orders_query') }}

-- Orders as they arrive.
select
    id,
    nvl(region, 'unknown') as region,
    total,
    items,
    -- Snowflake: try_to_date(placed)
    {{ snowflake_try_to_date('placed') }} as placed,
    -- Snowflake: try_to_date(shipped)
    {{ snowflake_try_to_date('shipped') }} as shipped
from {{ source('landing', 'orders') }}
