select * from {{ ref('stg_orders') }} where zeroifnull(total) < 0
