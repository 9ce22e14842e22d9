-- warning[DT422]: the source demands an incremental refresh, and each one will be full: this engine runs the whole query at each refresh
create or replace table billing_public.owed (owner_id, total) as
    select owner_id, cast(sum(fee) as decimal(9, 2)) /* never netted against / * refunds */ from billing_public.open_visits group by owner_id;
comment on column billing_public.owed.total is 'Unpaid fees';

-- warning[DT304]: DuckDB changes the case of one character at a time, so ligatures, İ and a final Σ can differ
-- warning[DT125]: this waits for FRONT_DESK.PUBLIC.Owners
create or replace table billing_public.reminders as
select
  -- Snowflake: initcap(o."Full Name")
  array_to_string(list_transform(
    regexp_extract_all(o."Full Name", '[^\s!?@"^#$&~_,.:;+\-*%/|\\\[\](){}<>]+|[\s\S]', 0),
    lambda w: upper(left(w, 1)) || lower(substr(w, 2))
  ), '') as owner,
  d.total,
  cast(cast(total * 100 as hugeint) * 10000000 // 3 * 0.000000001 as decimal(15, 8)) as instalment
from billing_public.owed d
left join front_desk_public.Owners o on o.owner_id = d.owner_id;
