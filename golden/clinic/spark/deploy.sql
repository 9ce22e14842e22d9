-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 1_tables.sql:3: FRONT_DESK.PUBLIC.Owners
-- Blocked by a lost policy.
-- create table if not exists front_desk_public.owners (
--     owner_id bigint,
--     `Full Name` string comment 'As it\'s written on the form',
--     phone string
-- );

-- 1_tables.sql:10: FRONT_DESK.PUBLIC.VISITS
CREATE SCHEMA IF NOT EXISTS front_desk_public;
create table if not exists front_desk_public.visits (visit_id bigint, owner_id bigint, seen_on date, fee decimal(7,2), paid boolean);

-- 1_tables.sql:17: BILLING.PUBLIC.OPEN_VISITS
CREATE SCHEMA IF NOT EXISTS billing_public;
create or replace view billing_public.open_visits as select * from front_desk_public.visits where not paid;

-- 2_dynamic_tables.sql:1: BILLING.PUBLIC.OWED
-- warning[DT422]: the source demands an incremental refresh, and each one will be full: this engine runs the whole query at each refresh
create table if not exists billing_public.owed
  tblproperties ('comment.total' = 'Unpaid fees')
as
    with open_visits as (
      select * from front_desk_public.visits where not paid
    )
    select owner_id, cast(sum(fee) as decimal(9, 2)) as total /* never netted against / * refunds */ from open_visits group by owner_id;

-- 2_dynamic_tables.sql:7: BILLING.PUBLIC.REMINDERS
-- Blocked by FRONT_DESK.PUBLIC.Owners.
-- create table if not exists billing_public.reminders
-- as
-- select
--   -- Snowflake: initcap(o."Full Name")
--   array_join(transform(
--     regexp_extract_all(o.`Full Name`, '[^\\s!?@"^#$&~_,.:;+\\-*%/|\\\\\\[\\](){}<>]+|[\\s\\S]', 0),
--     w -> upper(left(w, 1)) || lower(substr(w, 2))
--   ), '') as owner,
--   d.total,
--   cast(cast(total as decimal(38, 8)) / 3 as decimal(15, 8)) as instalment
-- from billing_public.owed d
-- left join front_desk_public.owners o on o.owner_id = d.owner_id;
