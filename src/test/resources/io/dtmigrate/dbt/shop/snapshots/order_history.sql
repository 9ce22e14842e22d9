{% snapshot order_history %}
{{ config(unique_key='id', strategy='check', check_cols='all', transient=false) }}
select id, iff(items > 1, 'many', 'one') as size from {{ source('landing', 'orders') }}
{% endsnapshot %}
