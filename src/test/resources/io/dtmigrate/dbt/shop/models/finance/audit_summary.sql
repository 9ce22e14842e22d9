select iff(count(*) > 0, 'some', 'none') as orders from {{ ref('audit') }}
