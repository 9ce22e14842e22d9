select * from {{ ref('stg_orders') }} where coalesce(total, 0) < 0
