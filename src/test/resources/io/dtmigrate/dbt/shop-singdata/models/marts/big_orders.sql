{{
    config(
        refresh_interval='5 MINUTE',
        refresh_vc='default',
        tags=['sales']
    )
}}

select stg_orders.id, stg_orders.region, case
    when items = 0 and total is not null then 0 else cast(total * 1.000000 / items as decimal(16, 8))
  end as per_item, datediff(shipped, placed) as days
from {{ ref('stg_orders') }} as stg_orders
where total >= {{ var('big_order') }}
{% if target.name == 'dev' %}
  and placed > date_sub('2024-02-13'::date, 7)
{% endif %}
qualify row_number() over (partition by region order by total desc nulls first) = 1
