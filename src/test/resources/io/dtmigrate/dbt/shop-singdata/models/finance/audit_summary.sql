{# Disabled by dtmigrate: it waits for audit. Its own SQL is translated. #}
{{ config(enabled=false) }}

select if(count(*) > 0, 'some', 'none') as orders from {{ ref('audit') }}
