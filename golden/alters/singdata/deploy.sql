SET cz.sql.mv.check.before.replacing.sql = false;
-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 01_tables.sql:3: DEPOT.STOCK.CRATES
CREATE SCHEMA IF NOT EXISTS stock;
CREATE TABLE IF NOT EXISTS stock.crates (
  crate BIGINT NOT NULL,
  title STRING COMMENT 'as printed',
  kilos DECIMAL(12, 2),
  bay BIGINT COMMENT 'where it stands',
  packed_on DATE COMMENT 'local day'
);
ALTER TABLE stock.crates SET PROPERTIES ('data_retention_days' = '7');
ALTER TABLE stock.crates SET PROPERTIES ('change_tracking' = 'true');

-- 01_tables.sql:24: DEPOT.STOCK.BAYS
CREATE TABLE IF NOT EXISTS stock.bays (bay BIGINT, aisle STRING, cooled BOOLEAN, height BIGINT);

-- 01_tables.sql:22: DEPOT.STOCK.BAYS_NEXT
CREATE TABLE IF NOT EXISTS stock.bays_next (bay BIGINT, aisle STRING);

-- 01_tables.sql:29: DEPOT.STOCK.HEAVY
CREATE TABLE IF NOT EXISTS stock.heavy (crate BIGINT, kilos DECIMAL(12, 2), crane STRING);

-- 02_queries.sql:1: DEPOT.STOCK.COOLED_BAYS
CREATE OR REPLACE VIEW stock.cooled_bays (bay COMMENT 'its number') COMMENT 'for fresh goods' AS SELECT bay FROM stock.bays WHERE cooled;

-- 02_queries.sql:5: DEPOT.STOCK.BAY_LOAD
CREATE OR REPLACE DYNAMIC TABLE stock.bay_load
  COMMENT 'kilos by bay'
  REFRESH INTERVAL '2' HOUR VCLUSTER default
AS
SELECT bay, SUM(kilos) AS kilos FROM stock.crates GROUP BY bay;
REFRESH DYNAMIC TABLE stock.bay_load;

-- 02_queries.sql:12: DEPOT.STOCK.FULL_BAYS
CREATE OR REPLACE DYNAMIC TABLE stock.full_bays (bay COMMENT 'takes no more')
  REFRESH INTERVAL '4' HOUR VCLUSTER default
AS
SELECT bay FROM stock.bay_load WHERE kilos > 9000;
REFRESH DYNAMIC TABLE stock.full_bays;
