{{ config(tags=['daily']) }}
{% set columns = var('kinds') | map('lower') | list %}
SELECT day{% for kind in columns %}, {{ paid_by(kind) }} AS {{ kind }}{% endfor %}
FROM {{ source('till', 'payments') }}
{% if is_incremental() %}WHERE day > (SELECT MAX(day) FROM {{ this }}){% endif %}
GROUP BY day
