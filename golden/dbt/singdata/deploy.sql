SET cz.sql.mv.check.before.replacing.sql = false;
-- Creates each object as last defined, after what it reads. It is safe to run again.

-- setup/raw_tables.sql:1: BIKES.RAW.RIDE_EVENTS
CREATE SCHEMA IF NOT EXISTS raw;
CREATE TABLE IF NOT EXISTS raw.ride_events (ride_id BIGINT, station_id BIGINT, kind STRING, seconds BIGINT);

-- seeds/stations.csv:1: BIKES.ANALYTICS_LOOKUP.STATIONS
CREATE SCHEMA IF NOT EXISTS analytics_lookup;
CREATE TABLE IF NOT EXISTS analytics_lookup.stations (
  id BIGINT,
  name STRING,
  opened DATE,
  covered BOOLEAN
);

-- models/staging/stg_rides.sql:1: BIKES.ANALYTICS.STG_RIDES
CREATE SCHEMA IF NOT EXISTS analytics;
CREATE OR REPLACE VIEW analytics.stg_rides AS
select ride_id, station_id, kind, seconds
from raw.ride_events
where seconds is not null;

-- models/marts/station_traffic.sql:1: BIKES.ANALYTICS_MARTS.STATION_TRAFFIC
CREATE SCHEMA IF NOT EXISTS analytics_marts;
CREATE OR REPLACE DYNAMIC TABLE analytics_marts.station_traffic
  REFRESH INTERVAL '2' MINUTE VCLUSTER default
AS
with stg_rides as (
  select ride_id, station_id, kind, seconds
  from raw.ride_events
  where seconds is not null
),
__dbt__cte__real_rides as (
-- A bike that is back within a minute was faulty.
select * from stg_rides where seconds >= 60
)
select
    station_id,
    sum(case when kind = 'casual' then 1 else 0 end) as casual_rides,
    sum(case when kind = 'member' then 1 else 0 end) as member_rides,
    count(*) as rides
from __dbt__cte__real_rides
group by station_id;
REFRESH DYNAMIC TABLE analytics_marts.station_traffic;

-- models/marts/busy_stations.sql:2: BIKES.ANALYTICS_MARTS.BUSY_NOW
CREATE OR REPLACE DYNAMIC TABLE analytics_marts.busy_now
  REFRESH INTERVAL '5' MINUTE VCLUSTER default
AS
with traffic as (
    select * from analytics_marts.station_traffic
)

select stations.name, traffic.rides
from traffic
join analytics_lookup.stations as stations on stations.id = traffic.station_id
where traffic.rides >= 2;
REFRESH DYNAMIC TABLE analytics_marts.busy_now;
