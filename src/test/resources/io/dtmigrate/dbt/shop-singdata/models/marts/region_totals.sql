{# One column for each region. #}
select
    {%- for region in var('regions') %}
    {{ total_of('total', region) }} as {{ region }}_total,
    max(if(region = '{{ region }}', items, null)) as {{ region }}_items,
    {%- endfor %}
    count(*) as orders
from {{ ref('stg_orders') }}
