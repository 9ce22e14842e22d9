-- What the operations screen shows.
CREATE OR REPLACE DYNAMIC TABLE analytics_marts.busy_now
  REFRESH INTERVAL '5' MINUTE VCLUSTER default
AS
with traffic as (
    select * from analytics_marts.station_traffic
)

select stations.name, traffic.rides
from traffic
join analytics_lookup.stations as stations on stations.id = traffic.station_id
where traffic.rides >= 2; -- quiet stations are left out
REFRESH DYNAMIC TABLE analytics_marts.busy_now;
