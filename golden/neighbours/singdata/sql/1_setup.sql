-- USE ROLE sysadmin;
CREATE VCLUSTER IF NOT EXISTS ovens VCLUSTER_TYPE = GENERAL AUTO_SUSPEND_IN_SECOND = 60 AUTO_RESUME = TRUE;
USE VCLUSTER ovens;
-- CREATE WAREHOUSE office_wh;
-- warning[DT609]: WEEK_START = 7 changes results, and queries are translated for its default
-- ALTER SESSION SET QUERY_TAG = 'bakery', WEEK_START = 7;

-- CREATE DATABASE bakery;
CREATE SCHEMA IF NOT EXISTS shop;
-- CREATE SEQUENCE sale_numbers;
CREATE TABLE shop.sales (sale_id BIGINT, loaf STRING, price DECIMAL(8, 2), sold_on DATE);
-- warning[DT307]: JSON on Singdata holds a number with a point as a DOUBLE, so digits past the 15th are lost, and its text can differ, as 10.0 does from 10
CREATE TABLE shop.oven_log (reading JSON);

CREATE OR REPLACE FUNCTION shop.with_tax(amount DECIMAL(8, 2), rate DECIMAL(4, 2))
RETURNS DECIMAL(14, 4)
COMMENT 'gross price'
RETURN -- Rates are fractions.
  -- no rate, no tax
  amount * (1 + coalesce(rate, 0));

CREATE FUNCTION shop.best_before(baked DATE) RETURNS DATE
RETURN DATE_ADD(baked, 3);

CREATE FUNCTION shop.sales_on(wanted DATE) RETURNS TABLE (loaf STRING, takings DECIMAL(20, 2))
RETURN SELECT loaf, CAST(SUM(price) AS DECIMAL(20, 2)) AS takings FROM shop.sales WHERE sold_on = wanted GROUP BY loaf;

-- error[DT401]: only SQL functions are translated, and this one is in JAVASCRIPT
-- CREATE FUNCTION slug(name VARCHAR) RETURNS VARCHAR LANGUAGE JAVASCRIPT AS 'return NAME.toLowerCase();';

CREATE DYNAMIC TABLE shop.gross_sales
  REFRESH INTERVAL '5' MINUTE VCLUSTER ovens
AS
SELECT sale_id, price * (1 + coalesce(CAST(0.07 AS DECIMAL(4, 2)), 0)) AS gross, DATE_ADD(sold_on, 3) AS best_before FROM shop.sales;
REFRESH DYNAMIC TABLE shop.gross_sales;

CREATE VIEW shop.opening_day AS SELECT d.loaf, d.takings FROM shop.sales_on(DATE '2026-03-01') d;
