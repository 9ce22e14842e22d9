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

-- 01_tables.sql:24: DEPOT.STOCK.BAYS
CREATE TABLE IF NOT EXISTS stock.bays (bay BIGINT, aisle STRING, cooled BOOLEAN, height BIGINT);

-- 01_tables.sql:22: DEPOT.STOCK.BAYS_NEXT
CREATE TABLE IF NOT EXISTS stock.bays_next (bay BIGINT, aisle STRING);

-- 01_tables.sql:29: DEPOT.STOCK.HEAVY
CREATE TABLE IF NOT EXISTS stock.heavy (crate BIGINT, kilos DECIMAL(12, 2), crane STRING);
