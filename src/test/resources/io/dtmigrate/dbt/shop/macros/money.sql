{# A total, or zero for none. #}
{% macro total_of(column, region) -%}
  sum(iff(region = '{{ region }}', zeroifnull({{ column }}), 0))
{%- endmacro %}
