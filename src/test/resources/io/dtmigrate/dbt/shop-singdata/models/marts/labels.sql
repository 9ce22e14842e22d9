select
    -- Snowflake: to_char(id, '999')
    case
      when abs(id) < 999.5
        then lpad(concat(
          case when id < 0 then '-' else '' end,
          regexp_replace(lpad(cast(cast(abs(id) as decimal(3, 0)) as string), 3, '0'), '^[0,]{0,2}', '')
        ), 4, ' ')
      when id is not null then lpad(concat(case when id < 0 then '-' else '' end, '###'), 4, ' ')
    end as id_label,
    date_format(placed, 'yyyy/MM') as placed_label,
    
    date_add(placed, 1) as due
from {{ ref('stg_orders') }}
