create or replace materialized view billing.public.owed
  cluster by (owner_id)
  schedule every 1 hour
as
    select owner_id, cast(sum(fee) as decimal(9, 2)) as total /* never netted against / * refunds */ from billing.public.open_visits group by owner_id;
comment on column billing.public.owed.total is 'Unpaid fees';

-- warning[DT125]: this waits for FRONT_DESK.PUBLIC.Owners
create or replace materialized view billing.public.reminders
  schedule every 1 day
as
select
  -- Snowflake: initcap(o."Full Name")
  array_join(transform(
    regexp_extract_all(o.`Full Name`, '[^\\s!?@"^#$&~_,.:;+\\-*%/|\\\\\\[\\](){}<>]+|[\\s\\S]', 0),
    w -> upper(left(w, 1)) || lower(substr(w, 2))
  ), '') as owner,
  d.total,
  cast(cast(total as decimal(38, 8)) / 3 as decimal(15, 8)) as instalment
from billing.public.owed d
left join front_desk.public.Owners o on o.owner_id = d.owner_id;
