SET cz.sql.mv.check.before.replacing.sql = false;
-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 3_tables.sql:2: PORT.TRAFFIC
CREATE SCHEMA IF NOT EXISTS traffic;

-- 2_catalogs.sql:1: PORT_GLUE
-- error[DT601]: Singdata's manual has no way to log in to AWS Glue, so the template is an untested guess; it needs the rights of
--   arn:aws:iam::000000000000:role/harbour-reader
-- A template to finish, which has not been run:
-- CREATE CATALOG CONNECTION IF NOT EXISTS port_glue
--   TYPE ICEBERG_REST
--   URI = 'https://glue.eu-west-1.amazonaws.com/iceberg'
--   ACCESS_REGION = 'eu-west-1'
--   WAREHOUSE = '000000000000'
--   WITH PROPERTIES ('rest.sigv4-enabled' = 'true', 'rest.signing-name' = 'glue', 'rest.signing-region' = 'eu-west-1');
--

-- 2_catalogs.sql:12: CUSTOMS_REST
-- error[DT601]: this connection needs an OAuth client's id and secret, which are never copied
-- A template to finish, which has not been run:
-- CREATE CATALOG CONNECTION IF NOT EXISTS customs_rest
--   TYPE ICEBERG_REST
--   URI = 'https://catalog.example.com/api/catalog'
--   OAUTH_CLIENT_ID = '<client id>'
--   OAUTH_CLIENT_SECRET = '<client secret>'
--   OAUTH_SCOPE = 'PRINCIPAL_ROLE:ALL'
--   NAMESPACE = 'customs'
--   WAREHOUSE = 'border';
--

-- 2_catalogs.sql:30: PORT_LAKE
-- Blocked by PORT_GLUE.
-- CREATE EXTERNAL CATALOG IF NOT EXISTS port_lake CONNECTION port_glue;

-- 3_tables.sql:4: PORT.TRAFFIC.DECLARATIONS
-- Blocked by CUSTOMS_REST.
-- CREATE EXTERNAL TABLE IF NOT EXISTS traffic.declarations USING ICEBERG CONNECTION customs_rest;

-- 3_tables.sql:8: PORT.TRAFFIC.TIDE_TABLE
-- Blocked by PORT_GLUE.
-- CREATE EXTERNAL CATALOG IF NOT EXISTS port_glue_catalog CONNECTION port_glue;
-- CREATE OR REPLACE VIEW traffic.tide_table AS SELECT * FROM port_glue_catalog.harbour.tides;

-- 3_tables.sql:13: PORT.TRAFFIC.BERTH_DAYS
-- Blocked by PORT_LAKE.
-- CREATE OR REPLACE DYNAMIC TABLE traffic.berth_days
--   REFRESH INTERVAL '10' MINUTE VCLUSTER default
-- AS
-- SELECT berth, arrived_at::DATE AS day, SUM(tonnage) AS tonnage
-- FROM port_lake.harbour.arrivals
-- GROUP BY berth, 2;
-- REFRESH DYNAMIC TABLE traffic.berth_days;

-- 3_tables.sql:22: PORT.TRAFFIC.HIGH_WATER
-- Blocked by PORT_LAKE.
-- CREATE OR REPLACE DYNAMIC TABLE traffic.high_water
--   REFRESH INTERVAL '1' HOUR VCLUSTER default
-- AS
-- SELECT DATE_ADD(tide_day, 1) AS next_day, MAX(height_m) AS height_m
-- FROM port_lake.harbour.tides
-- GROUP BY 1;
-- REFRESH DYNAMIC TABLE traffic.high_water;
