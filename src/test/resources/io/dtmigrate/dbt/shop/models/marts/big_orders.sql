{{
    config(
        target_lag='5 minutes',
        snowflake_warehouse='big_wh',
        cluster_by=['region'],
        tags=['sales']
    )
}}

select stg_orders.id, stg_orders.region, div0(total, items) as per_item, datediff(day, placed, shipped) as days
from {{ ref('stg_orders') }}
where total >= {{ var('big_order') }}
{% if target.name == 'dev' %}
  and placed > dateadd(day, -7, '2024-02-13'::date)
{% endif %}
qualify row_number() over (partition by region order by total desc) = 1
