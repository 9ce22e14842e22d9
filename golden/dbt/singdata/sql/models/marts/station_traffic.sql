/* One column for each kind of rider. */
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
