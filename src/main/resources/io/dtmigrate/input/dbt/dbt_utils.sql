{# Stand-ins for the commonest macros of dbt_utils 1.x, used where the package is not installed. #}

{% macro generate_surrogate_key(field_list) -%}
  {% set for_null = '' if var('surrogate_key_treat_nulls_as_empty_strings', false) else '_dbt_utils_surrogate_key_null_' -%}
  {% set parts = [] -%}
  {% for field in field_list -%}
    {% do parts.extend(["'-'", "coalesce(cast(%s as %s), '%s')" % (field, dbt.type_string(), for_null)]) -%}
  {% endfor -%}
  {{ dbt.hash(dbt.concat(parts[1:])) }}
{%- endmacro %}

{% macro safe_divide(numerator, denominator) %}({{ numerator }}) / nullif(({{ denominator }}), 0){% endmacro %}
{% macro safe_add(field_list) %}coalesce({{ ', 0) + coalesce('.join(field_list) }}, 0){% endmacro %}
{% macro safe_subtract(field_list) %}coalesce({{ ', 0) - coalesce('.join(field_list) }}, 0){% endmacro %}
{% macro group_by(n) %}group by {{ range(1, n + 1) | join(', ') }}{% endmacro %}

{% macro get_filtered_columns_in_relation(from, except=[]) -%}
  {% set unwanted = except | map('lower') | list -%}
  {% set names = [] -%}
  {% for name in adapter.get_columns_in_relation(from) | map(attribute='name') if name | lower not in unwanted -%}
    {% do names.append(name) -%}
  {% endfor -%}
  {{ return(names) }}
{%- endmacro %}

{% macro star(from, relation_alias=false, except=[], prefix='', suffix='', quote_identifiers=true) -%}
  {% if kwargs %}{{ exceptions.raise_compiler_error('this argument of star needs dbt_utils itself') }}{% endif -%}
  {% set items = [] -%}
  {% for name in dbt_utils.get_filtered_columns_in_relation(from, except) -%}
    {% set pair = [name, prefix ~ name ~ suffix] -%}
    {% set pair = [adapter.quote(pair[0]), adapter.quote(pair[1])] if quote_identifiers else pair -%}
    {% do items.append((relation_alias ~ '.' if relation_alias else '') ~ (pair if prefix or suffix else pair[:1]) | join(' as ')) -%}
  {% endfor -%}
  {{ items | join(',\n  ') }}
{%- endmacro %}
