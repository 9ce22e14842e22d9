select
    -- Snowflake: to_char(id, '999')
    case
      when abs(id) < 999.5
        then lpad(format_string(if(id < 0, '-%.0f', '%.0f'), cast(round(abs(id), 0) as double)), 4, ' ')
      when id < 0 then '-###'
      when id is not null then ' ###'
    end as id_label,
    date_format(placed, 'yyyy/MM') as placed_label,
    
    date_add(placed, 1) as due
from {{ ref('stg_orders') }}
