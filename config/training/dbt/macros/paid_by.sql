{% macro paid_by(kind) -%}
  SUM(IFF(kind = '{{ kind | trim }}', amount, 0))
{%- endmacro %}
