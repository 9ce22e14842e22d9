CREATE OR REPLACE MATERIALIZED VIEW cycle_hire.rides.silver_rides
  SCHEDULE CRON '0 0/5 * * * ?'
AS
SELECT ride_id, dock, started_at, NVL(fare, 0) AS fare, electric
FROM cycle_hire.rides.bronze_rides
QUALIFY ROW_NUMBER() OVER (PARTITION BY ride_id ORDER BY received_at DESC NULLS FIRST) = 1;
