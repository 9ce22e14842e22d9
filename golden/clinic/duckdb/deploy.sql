-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 1_tables.sql:3: FRONT_DESK.PUBLIC.Owners
-- Blocked by a lost policy.
-- create sequence if not exists front_desk_public.Owners_owner_id_seq minvalue 1 start 1;
-- create table if not exists front_desk_public.Owners (
--     owner_id bigint default (nextval('front_desk_public.Owners_owner_id_seq')),
--     "Full Name" varchar,
--     phone varchar);
-- comment on column front_desk_public.Owners."Full Name" is 'As it''s written on the form';

-- 1_tables.sql:10: FRONT_DESK.PUBLIC.VISITS
CREATE SCHEMA IF NOT EXISTS front_desk_public;
create table if not exists front_desk_public.visits (visit_id bigint, owner_id bigint, seen_on date, fee decimal(7,2), paid boolean);

-- 1_tables.sql:17: BILLING.PUBLIC.OPEN_VISITS
CREATE SCHEMA IF NOT EXISTS billing_public;
create or replace view billing_public.open_visits as select * from front_desk_public.visits where not paid;

-- 2_dynamic_tables.sql:1: BILLING.PUBLIC.OWED
-- warning[DT422]: the source demands an incremental refresh, and each one will be full: this engine runs the whole query at each refresh
create or replace table billing_public.owed (owner_id, total) as
    select owner_id, cast(sum(fee) as decimal(9, 2)) /* never netted against / * refunds */ from billing_public.open_visits group by owner_id;
comment on column billing_public.owed.total is 'Unpaid fees';

-- 2_dynamic_tables.sql:7: BILLING.PUBLIC.REMINDERS
-- Blocked by FRONT_DESK.PUBLIC.Owners.
-- create or replace table billing_public.reminders as
-- select
--   -- Snowflake: initcap(o."Full Name")
--   array_to_string(list_transform(
--     regexp_extract_all(o."Full Name", '[^\s!?@"^#$&~_,.:;+\-*%/|\\\[\](){}<>]+|[\s\S]', 0),
--     lambda w: upper(left(w, 1)) || lower(substr(w, 2))
--   ), '') as owner,
--   d.total,
--   cast(cast(total * 100 as hugeint) * 10000000 // 3 * 0.000000001 as decimal(15, 8)) as instalment
-- from billing_public.owed d
-- left join front_desk_public.Owners o on o.owner_id = d.owner_id;
