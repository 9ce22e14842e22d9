select
    {% for column in ['id', 'placed'] -%}
    to_char({{ column }}, {{ "'999'" if column == 'id' else "'YYYY/MM'" }}) as {{ column }}_label,
    {% endfor -%}
    {{ dbt.dateadd('day', 1, 'placed') }} as due
from {{ ref('stg_orders') }}
