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
  case
    when {{ value }} rlike concat(
      '^ *(-?\\d+|\\d\\d?-[A-Za-z]+-\\d{1,4}|\\d\\d?/\\d\\d?/\\d{1,4}( +([01]?\\d|2[0-3])(:[0-5]?\\d){2})?',
      '|\\d{1,4}-\\d\\d?-\\d\\d?([ T]+([01]?\\d|2[0-3])((:[0-5]?\\d){1,2}(\\.\\d+)? *(Z|[+-][\\d:]+)?)?)?',
      '|\\w{3}, +\\d\\d? +\\w+ +\\d{1,4} +([01]?\\d|2[0-3])(:[0-5]?\\d){2}(\\.\\d+)?( +[AaPp][Mm])?( +[+-]\\d+)?',
      '|\\w{3} +\\w{3} +\\d\\d? +([01]?\\d|2[0-3])(:[0-5]?\\d){2} +[+-]\\d+ +\\d{1,4}) *$'
    )
      then coalesce(
        try_cast(concat(
          lpad(regexp_extract(
            {{ value }},
            '^ *(?:\\d+/\\d+/|\\d+-\\D+-|\\w+,(?: +\\w+){2} +|[A-Za-z]+(?: +\\S+){4} +)?(\\d{1,4})(-\\d+-\\d\\d?)?([ T]|$)'
          ), 4, '0'),
          '-',
          instr(
            '   0 JAN01 FEB02 MAR03 APR04 MAY05 JUN06 JUL07 AUG08 SEP09 OCT10 NOV11 DEC12',
            regexp_extract(upper({{ value }}), '^ *(?:\\d+-|[A-Z]+,? +(?:\\d+ +)?)?(\\d\\d?|[A-Z]{3})[A-Z]*(?:[-/]| +\\d)')
          ) div 6,
          '-',
          regexp_extract({{ value }}, '(?:\\d+-\\d+-|\\d+/)?(\\d\\d?)')
        ) as date),
        convert_timezone('UTC', timestamp_micros(try_cast(
          regexp_extract({{ value }} || '000000000',
            '^(-?0*(3153[0-5]\\d{12}|315[0-2]\\d{13}|31[0-4]\\d{14}|30\\d{15}|[12]?\\d{7,16}))(\\d{3}){1,4}$', 1
          ) as bigint
        )))::date
      )
  end
{%- endmacro %}
