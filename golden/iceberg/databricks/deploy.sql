-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 3_tables.sql:2: PORT.TRAFFIC
CREATE SCHEMA IF NOT EXISTS port.traffic;

-- 3_tables.sql:4: PORT.TRAFFIC.DECLARATIONS
-- error[DT601]: Databricks reads an outside catalog through a connection, which needs a credential of its own

-- 3_tables.sql:8: PORT.TRAFFIC.TIDE_TABLE
-- error[DT601]: Databricks reads an outside catalog through a connection, which needs a credential of its own

-- 3_tables.sql:13: PORT.TRAFFIC.BERTH_DAYS
-- Blocked by PORT_LAKE.
-- CREATE OR REPLACE MATERIALIZED VIEW port.traffic.berth_days
--   SCHEDULE CRON '0 0/10 * * * ?'
-- AS
-- SELECT berth, arrived_at::DATE AS day, SUM(tonnage) AS tonnage
-- FROM port_lake.harbour.arrivals
-- GROUP BY berth, 2;

-- 3_tables.sql:22: PORT.TRAFFIC.HIGH_WATER
-- Blocked by PORT_LAKE.
-- CREATE OR REPLACE MATERIALIZED VIEW port.traffic.high_water
--   SCHEDULE EVERY 1 HOUR
-- AS
-- SELECT DATE_ADD(tide_day, 1) AS next_day, MAX(height_m) AS height_m
-- FROM port_lake.harbour.tides
-- GROUP BY 1;
