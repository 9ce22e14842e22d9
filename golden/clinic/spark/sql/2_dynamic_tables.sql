-- warning[DT422]: the source demands an incremental refresh, and each one will be full: this engine runs the whole query at each refresh
create materialized view billing_public.owed
  tblproperties ('comment.total' = 'Unpaid fees')
as
    with open_visits as (
      select * from front_desk_public.visits where not paid
    )
    select owner_id, cast(sum(fee) as decimal(9, 2)) as total /* never netted against / * refunds */ from open_visits group by owner_id;

-- warning[DT125]: this waits for FRONT_DESK.PUBLIC.Owners
create materialized view billing_public.reminders
as
select
  -- Snowflake: initcap(o."Full Name")
  array_join(transform(
    regexp_extract_all(o.`Full Name`, '[^\\s!?@"^#$&~_,.:;+\\-*%/|\\\\\\[\\](){}<>]+|[\\s\\S]', 0),
    w -> upper(left(w, 1)) || lower(substr(w, 2))
  ), '') as owner,
  d.total,
  cast(cast(total as decimal(38, 8)) / 3 as decimal(15, 8)) as instalment
from billing_public.owed d
left join front_desk_public.owners o on o.owner_id = d.owner_id;
