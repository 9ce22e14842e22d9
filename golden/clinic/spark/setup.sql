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
CREATE SCHEMA IF NOT EXISTS billing_public;
