-- create or replace database front_desk;

CREATE SCHEMA IF NOT EXISTS front_desk_public;

-- warning[DT405]: the masking policy HIDE_DIGITS is lost, so readers would see all that it hides
-- warning[DT404]: Spark does not number rows, so an INSERT that leaves out owner_id writes NULL
create table front_desk_public.owners (
    owner_id bigint,
    `Full Name` string comment 'As it\'s written on the form',
    phone string
);

create table front_desk_public.visits (visit_id bigint, owner_id bigint, seen_on date, fee decimal(7,2), paid boolean);

insert into front_desk_public.visits values (1, 1, date '2025-01-31', cast('45.50' as decimal(7, 2)), true), (2, 1, date '2025-02-03', 12, false);
-- warning[DT802]: Spark cannot change the rows of a Parquet table, so this fails there
update front_desk_public.visits set paid = true where visit_id = 2;

-- create or replace database billing;

CREATE SCHEMA IF NOT EXISTS billing_public;

create view billing_public.open_visits as select * from front_desk_public.visits where not paid;
