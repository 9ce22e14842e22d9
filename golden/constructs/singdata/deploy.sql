SET cz.sql.mv.check.before.replacing.sql = false;
-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 1_tables.sql:3: DEPOT.OPS.SITES
CREATE SCHEMA IF NOT EXISTS ops;
CREATE TABLE IF NOT EXISTS ops.sites (id BIGINT, parent BIGINT, region STRING, manager STRING, spot STRUCT<x: BIGINT, y: BIGINT>);

-- 1_tables.sql:4: DEPOT.OPS.LOADS
CREATE TABLE IF NOT EXISTS ops.loads (id BIGINT, day DATE, kind STRING, tons DECIMAL(8, 2));

-- 1_tables.sql:5: DEPOT.OPS.LIGHT
CREATE TABLE IF NOT EXISTS ops.light (id BIGINT, tons DECIMAL(8, 2));

-- 1_tables.sql:6: DEPOT.OPS.HEAVY
CREATE TABLE IF NOT EXISTS ops.heavy (id BIGINT, tons DECIMAL(8, 2));

-- 1_tables.sql:8: DEPOT.OPS.HIDE_NAME
-- warning[DT423]: this becomes a function, which tests every role that a user holds, and not the one that a session has chosen
CREATE OR REPLACE FUNCTION ops.hide_name(v STRING)
  RETURNS STRING
  COMMENT 'Only HR reads names'
RETURN
  CASE WHEN ARRAY_CONTAINS(TRANSFORM(CURRENT_ROLES(), held_role -> LOWER(held_role)), 'hr') THEN v ELSE '***' END;

-- 1_tables.sql:11: DEPOT.OPS.OWN_REGION
-- warning[DT423]: this becomes a function, which tests every role that a user holds, and not the one that a session has chosen
CREATE OR REPLACE FUNCTION ops.own_region(r STRING)
  RETURNS BOOLEAN
RETURN ARRAY_CONTAINS(TRANSFORM(CURRENT_ROLES(), held_role -> LOWER(held_role)), 'head_office') OR r = 'north';

-- 1_tables.sql:13: DEPOT.OPS.DRIVERS
-- warning[DT423]: the masking policy DEPOT.OPS.HIDE_NAME becomes a column mask
-- warning[DT423]: the row access policy DEPOT.OPS.OWN_REGION becomes a row filter
CREATE TABLE IF NOT EXISTS ops.drivers (id BIGINT, region STRING, name STRING MASK ops.hide_name) ROW FILTER ops.own_region ON (region);
