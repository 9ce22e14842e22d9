{% macro generate_database_name(custom_database_name=none, node=none) -%}
  {{ target.database }}
{%- endmacro %}

{% macro generate_schema_name(custom_schema_name=none, node=none) -%}
  {{ dtmigrate_moved(default__generate_schema_name(custom_schema_name, node) | trim, node, {
    'CORE_MARTS': {'models/finance/': 'ledger_core_marts', 'models/marts/': 'shop_core_marts'},
  }) }}
{%- endmacro %}

{# The name on the target for one from Snowflake. moves has, for each old name, the new one by folder or file. #}
{% macro dtmigrate_moved(name, node, moves) -%}
  {%- set path = node.original_file_path | replace('\\', '/') | replace('./', '') -%}
  {%- for start, moved in moves.get(name | upper, moves.get('*', {})).items() if path.startswith(start) -%}
    {{ moved }}
  {%- else -%}
    {{ name }}
  {%- endfor -%}
{%- endmacro %}

{% macro snowflake_try_to_date(value) -%}
  cast(transform(
      array(regexp_extract({{ value }},
        '^ *(-?\\d+|\\d+-\\d+-\\d+([ T]+\\d+(:[\\d:.]+ *(Z|[+-][\\d:]+)?)?)?|\\d+/\\d\\d?/\\d+( +\\d+:\\d+:\\d+)?|\\d\\d?-\\w+-\\d+|\\w{3}, +\\d\\d? +\\w+ +\\d+ +\\d+:[\\d:.]+( +[AaPp][Mm])?( +[+-]\\d+)?|\\w{3} +\\w{3} +\\d\\d? +[\\d:]+ +[+-]\\d+ +\\d+) *$'
      )),
      s -> coalesce(
        try_cast(concat(
          right('000' || regexp_extract(
            s,
            '^ *(?:\\d+/\\d+/|\\d+-\\D+-|\\w+,(?: +\\w+){2} +|[A-Za-z]+(?: +\\S+){4} +)?(\\d{1,4})(-\\d+-\\d\\d?)?([ T]|$)'
          ), 4),
          '-',
          nvl(
            try_cast(regexp_extract(s, '^ *(?:\\d+-)?(\\d+)[-/]\\d') as int),
            instr('..JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC', regexp_extract(upper(s), '([A-Z]{3})[A-Z]*[ -]+\\d')) div 3
          ),
          '-',
          regexp_extract(s, '(?:\\d+-\\d+-|\\d+/)?(\\d\\d?)'), ' ', regexp_extract(s, '[ T](\\d\\d?(:[\\d:.]+| *$))')
        ) as timestamp_ntz)
        + make_dt_interval(0, if(s rlike '(^| )(0?\\d|1[01]):.*[Pp]', 12, if(s rlike '(^| )12:.*[Aa]', -12, 0))),
        cast(convert_timezone('UTC', timestamp_micros(
          try_cast(rpad(
            s, length(s) + 6 - (length(abs(try_cast(s as bigint) div 31536000)::string) - 1) div 3 * 3, '0'
          ) as bigint)
        )) as timestamp_ntz)
      )
    )[0] as date)
{%- endmacro %}
