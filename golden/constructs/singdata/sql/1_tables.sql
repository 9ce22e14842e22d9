-- USE SCHEMA depot.ops;

CREATE SCHEMA IF NOT EXISTS ops;

CREATE TABLE ops.sites (id BIGINT, parent BIGINT, region STRING, manager STRING, spot STRUCT<x: BIGINT, y: BIGINT>);
CREATE TABLE ops.loads (id BIGINT, day DATE, kind STRING, tons DECIMAL(8, 2));
CREATE TABLE ops.light (id BIGINT, tons DECIMAL(8, 2));
CREATE TABLE ops.heavy (id BIGINT, tons DECIMAL(8, 2));

-- warning[DT423]: this becomes a function, which tests every role that a user holds, and not the one that a session has chosen
CREATE FUNCTION ops.hide_name(v STRING) RETURNS STRING
  COMMENT 'Only HR reads names'
RETURN
  CASE WHEN ARRAY_CONTAINS(TRANSFORM(CURRENT_ROLES(), held_role -> LOWER(held_role)), 'hr') THEN v ELSE '***' END;
-- warning[DT423]: this becomes a function, which tests every role that a user holds, and not the one that a session has chosen
CREATE FUNCTION ops.own_region(r STRING) RETURNS BOOLEAN
RETURN ARRAY_CONTAINS(TRANSFORM(CURRENT_ROLES(), held_role -> LOWER(held_role)), 'head_office') OR r = 'north';

-- warning[DT423]: the masking policy DEPOT.OPS.HIDE_NAME becomes a column mask
-- warning[DT423]: the row access policy DEPOT.OPS.OWN_REGION becomes a row filter
CREATE TABLE ops.drivers (id BIGINT, region STRING, name STRING MASK ops.hide_name) ROW FILTER ops.own_region ON (region);
