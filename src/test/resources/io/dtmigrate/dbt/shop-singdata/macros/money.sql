{# A total, or zero for none. #}
{% macro total_of(column, region) -%}
  sum(if(region = '{{ region }}', coalesce({{ column }}, 0), 0))
{%- endmacro %}
