{# A model's schema is the one that it names, without dbt's usual prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
  {{ target.schema if custom_schema_name is none else custom_schema_name | trim }}
{%- endmacro %}

{% macro snowflake_try_to_date(value) -%}
  CASE
    WHEN {{ value }} RLIKE CONCAT(
      '^ *(-?\\d+|\\d\\d?-[A-Za-z]+-\\d{1,4}|\\d\\d?/\\d\\d?/\\d{1,4}( +([01]?\\d|2[0-3])(:[0-5]?\\d){2})?',
      '|\\d{1,4}-\\d\\d?-\\d\\d?([ T]+([01]?\\d|2[0-3])((:[0-5]?\\d){1,2}(\\.\\d+)? *(Z|[+-][\\d:]+)?)?)?',
      '|\\w{3}, +\\d\\d? +\\w+ +\\d{1,4} +([01]?\\d|2[0-3])(:[0-5]?\\d){2}(\\.\\d+)?( +[AaPp][Mm])?( +[+-]\\d+)?',
      '|\\w{3} +\\w{3} +\\d\\d? +([01]?\\d|2[0-3])(:[0-5]?\\d){2} +[+-]\\d+ +\\d{1,4}) *$'
    )
      THEN COALESCE(
        TRY_CAST(CONCAT(
          LPAD(REGEXP_EXTRACT(
            {{ value }},
            '^ *(?:\\d+/\\d+/|\\d+-\\D+-|\\w+,(?: +\\w+){2} +|[A-Za-z]+(?: +\\S+){4} +)?(\\d{1,4})(-\\d+-\\d\\d?)?([ T]|$)'
          ), 4, '0'),
          '-',
          INSTR(
            '   0 JAN01 FEB02 MAR03 APR04 MAY05 JUN06 JUL07 AUG08 SEP09 OCT10 NOV11 DEC12',
            REGEXP_EXTRACT(UPPER({{ value }}), '^ *(?:\\d+-|[A-Z]+,? +(?:\\d+ +)?)?(\\d\\d?|[A-Z]{3})[A-Z]*(?:[-/]| +\\d)')
          ) DIV 6,
          '-',
          REGEXP_EXTRACT({{ value }}, '(?:\\d+-\\d+-|\\d+/)?(\\d\\d?)')
        ) AS DATE),
        CONVERT_TIMEZONE('UTC', TIMESTAMP_MICROS(TRY_CAST(
          REGEXP_EXTRACT(
            {{ value }} || '000000000',
            '^(-?0*(3153[0-5]\\d{12}|315[0-2]\\d{13}|31[0-4]\\d{14}|30\\d{15}|[12]?\\d{7,16}))(\\d{3}){1,4}$', 1
          ) AS BIGINT
        )))::DATE
      )
  END
{%- endmacro %}
