select id, system$typeof(total) as kind from {{ ref('stg_orders') }}
