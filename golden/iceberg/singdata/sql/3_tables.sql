-- CREATE DATABASE port;
CREATE SCHEMA IF NOT EXISTS traffic;

-- warning[DT125]: this waits for CUSTOMS_REST
CREATE EXTERNAL TABLE IF NOT EXISTS traffic.declarations USING ICEBERG CONNECTION customs_rest;
-- ALTER ICEBERG TABLE declarations REFRESH;

-- Another name, in another namespace.
-- warning[DT602]: an external table on Singdata cannot have another name or namespace, so this is a view over an external catalog, which only instance_admin
--   can query
-- warning[DT125]: this waits for PORT_GLUE
CREATE EXTERNAL CATALOG IF NOT EXISTS port_glue_catalog CONNECTION port_glue;
CREATE OR REPLACE VIEW traffic.tide_table AS SELECT * FROM port_glue_catalog.harbour.tides;

-- error[DT603]: this changes an outside catalog, which Singdata only reads
-- INSERT INTO port_lake."harbour"."arrivals" ("vessel_id", "berth", "arrived_at", "tonnage")
-- VALUES (7, 2, '2026-03-01 06:30:00', 1200.50), (9, 2, '2026-03-01 18:00:00', 799.50);

-- warning[DT409]: PORT_LAKE.harbour.arrivals is in an outside catalog, so Singdata refreshes in full at best, and may miss its changes
-- warning[DT410]: this becomes Singdata's own table, so engines that read its Iceberg files or catalog lose them
-- warning[DT125]: this waits for PORT_LAKE
CREATE DYNAMIC TABLE traffic.berth_days
  REFRESH INTERVAL '10' MINUTE VCLUSTER default
AS
SELECT berth, arrived_at::DATE AS day, SUM(tonnage) AS tonnage
FROM port_lake.harbour.arrivals
GROUP BY berth, 2;
REFRESH DYNAMIC TABLE traffic.berth_days;

-- The catalog ignores letter case, so bare names do too.
-- warning[DT409]: PORT_LAKE.harbour.tides is in an outside catalog, so Singdata refreshes in full at best, and may miss its changes
-- warning[DT125]: this waits for PORT_LAKE
CREATE DYNAMIC TABLE traffic.high_water
  REFRESH INTERVAL '1' HOUR VCLUSTER default
AS
SELECT DATE_ADD(tide_day, 1) AS next_day, MAX(height_m) AS height_m
FROM port_lake.harbour.tides
GROUP BY 1;
REFRESH DYNAMIC TABLE traffic.high_water;
