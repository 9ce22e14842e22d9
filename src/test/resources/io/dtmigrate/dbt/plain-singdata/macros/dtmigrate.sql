{# A model's schema is the one that it names, without dbt's usual prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
  {{ target.schema if custom_schema_name is none else custom_schema_name | trim }}
{%- endmacro %}

{% macro snowflake_try_to_date(value) -%}
  CAST(TRANSFORM(
    ARRAY(REGEXP_EXTRACT(
      {{ value }},
      '^ *(-?\\d+|\\d+-\\d+-\\d+([ T]+\\d+(:[\\d:.]+ *(Z|[+-][\\d:]+)?)?)?|\\d+/\\d\\d?/\\d+( +\\d+:\\d+:\\d+)?|\\d\\d?-\\w+-\\d+|\\w{3}, +\\d\\d? +\\w+ +\\d+ +\\d+:[\\d:.]+( +[AaPp][Mm])?( +[+-]\\d+)?|\\w{3} +\\w{3} +\\d\\d? +[\\d:]+ +[+-]\\d+ +\\d+) *$'
    )),
    s -> COALESCE(
      TRY_CAST(CONCAT(
        RIGHT('000' || REGEXP_EXTRACT(
          s,
          '^ *(?:\\d+/\\d+/|\\d+-\\D+-|\\w+,(?: +\\w+){2} +|[A-Za-z]+(?: +\\S+){4} +)?(\\d{1,4})(-\\d+-\\d\\d?)?([ T]|$)'
        ), 4),
        '-',
        NVL(
          TRY_CAST(REGEXP_EXTRACT(s, '^ *(?:\\d+-)?(\\d+)[-/]\\d') AS INT),
          INSTR('..JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC', REGEXP_EXTRACT(UPPER(s), '([A-Z]{3})[A-Z]*[ -]+\\d')) DIV 3
        ),
        '-',
        REGEXP_EXTRACT(s, '(?:\\d+-\\d+-|\\d+/)?(\\d\\d?)'), ' ', REGEXP_EXTRACT(s, '[ T](\\d\\d?(:[\\d:.]+| *$))')
      ) AS TIMESTAMP_NTZ)
      + MAKE_DT_INTERVAL(0, IF(s RLIKE '(^| )(0?\\d|1[01]):.*[Pp]', 12, IF(s RLIKE '(^| )12:.*[Aa]', -12, 0))),
      CAST(CONVERT_TIMEZONE('UTC', TIMESTAMP_MICROS(
        TRY_CAST(RPAD(
          s, LENGTH(s) + 6 - (LENGTH(ABS(TRY_CAST(s AS BIGINT) DIV 31536000)::STRING) - 1) DIV 3 * 3, '0'
        ) AS BIGINT)
      )) AS TIMESTAMP_NTZ)
    )
  )[0] AS DATE)
{%- endmacro %}
