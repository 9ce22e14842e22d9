// Orders as they arrive.
select
    id,
    nvl(region, 'unknown') as region,
    total,
    items,
    try_to_date(placed) as placed,
    try_to_date(shipped) as shipped
from {{ source('landing', 'orders') }}
