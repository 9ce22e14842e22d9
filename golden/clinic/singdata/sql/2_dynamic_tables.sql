create or replace dynamic table billing_public.owed (owner_id, total comment 'Unpaid fees')
  refresh interval '90' minute vcluster default
as
    with open_visits as (
      select * from front_desk_public.visits where not paid
    )
    select owner_id, cast(sum(fee) as decimal(9, 2)) /* never netted against / * refunds */ from open_visits group by owner_id;
refresh dynamic table billing_public.owed;

-- warning[DT304]: INITCAP is spelled out with UPPER, which Singdata's manual promises for the letters a to z alone
-- warning[DT125]: this waits for FRONT_DESK.PUBLIC.Owners
create or replace dynamic table billing_public.reminders
  refresh interval '1' day vcluster default
as
select
  -- Snowflake: initcap(o."Full Name")
  array_join(transform(
    regexp_extract_all(o.`Full Name`, '[^\\s!?@"^#$&~_,.:;+\\-*%/|\\\\\\[\\](){}<>]+|[\\s\\S]', 0),
    w -> upper(left(w, 1)) || lower(substr(w, 2))
  ), '') as owner,
  d.total,
  cast(total * 1.000000 / 3 as decimal(15, 8)) as instalment
from billing_public.owed d
left join front_desk_public.Owners o on o.owner_id = d.owner_id;
refresh dynamic table billing_public.reminders;
