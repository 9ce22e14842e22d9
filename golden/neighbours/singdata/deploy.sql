SET cz.sql.mv.check.before.replacing.sql = false;
-- Creates each object as last defined, after what it reads. It is safe to run again.

-- 1_setup.sql:8: BAKERY.SHOP
CREATE SCHEMA IF NOT EXISTS shop;

-- 1_setup.sql:2: BAKERY_WH
CREATE VCLUSTER IF NOT EXISTS ovens VCLUSTER_TYPE = GENERAL AUTO_SUSPEND_IN_SECOND = 60 AUTO_RESUME = TRUE;

-- 1_setup.sql:10: BAKERY.SHOP.SALES
CREATE TABLE IF NOT EXISTS shop.sales (sale_id BIGINT, loaf STRING, price DECIMAL(8, 2), sold_on DATE);

-- 1_setup.sql:11: BAKERY.SHOP.OVEN_LOG
-- warning[DT307]: JSON on Singdata holds a number with a point as a DOUBLE, so digits past the 15th are lost, and its text can differ, as 10.0 does from 10
CREATE TABLE IF NOT EXISTS shop.oven_log (reading JSON);

-- 1_setup.sql:13: BAKERY.SHOP.WITH_TAX
CREATE OR REPLACE FUNCTION shop.with_tax(amount DECIMAL(8, 2), rate DECIMAL(4, 2))
  RETURNS DECIMAL(14, 4)
  COMMENT 'gross price'
RETURN -- Rates are fractions.
  -- no rate, no tax
  amount * (1 + coalesce(rate, 0));

-- 1_setup.sql:21: BAKERY.SHOP.BEST_BEFORE
CREATE OR REPLACE FUNCTION shop.best_before(baked DATE)
  RETURNS DATE
RETURN DATE_ADD(baked, 3);

-- 1_setup.sql:23: BAKERY.SHOP.SALES_ON
CREATE OR REPLACE FUNCTION shop.sales_on(wanted DATE)
  RETURNS TABLE (loaf STRING, takings DECIMAL(20, 2))
RETURN SELECT loaf, CAST(SUM(price) AS DECIMAL(20, 2)) AS takings FROM shop.sales WHERE sold_on = wanted GROUP BY loaf;

-- 1_setup.sql:28: BAKERY.SHOP.GROSS_SALES
CREATE OR REPLACE DYNAMIC TABLE shop.gross_sales
  REFRESH INTERVAL '5' MINUTE VCLUSTER ovens
AS
SELECT sale_id, price * (1 + coalesce(CAST(0.07 AS DECIMAL(4, 2)), 0)) AS gross, DATE_ADD(sold_on, 3) AS best_before FROM shop.sales;
REFRESH DYNAMIC TABLE shop.gross_sales;

-- 1_setup.sql:31: BAKERY.SHOP.OPENING_DAY
CREATE OR REPLACE VIEW shop.opening_day AS SELECT d.loaf, d.takings FROM shop.sales_on(DATE '2026-03-01') d;

-- 2_loading.sql:8: OVEN_BUCKET
-- error[DT601]: a storage connection needs the bucket's region, and an AWS role that trusts Singdata
-- A template to finish, which has not been run:
-- CREATE STORAGE CONNECTION IF NOT EXISTS oven_bucket TYPE S3 REGION = '<region>' ROLE_ARN = 'arn:aws:iam::000000000000:role/ovens';
--

-- 2_loading.sql:17: BAKERY.SHOP.REFUNDS
CREATE TABLE IF NOT EXISTS shop.refunds LIKE shop.sales;

-- 2_loading.sql:18: BAKERY.SHOP.SALE_CHANGES
-- warning[DT411]: the stream's last columns are __change_type, __commit_version and __commit_timestamp, so SELECT * differs
CREATE TABLE STREAM IF NOT EXISTS shop.sale_changes ON TABLE shop.sales
  WITH PROPERTIES ('TABLE_STREAM_MODE' = 'STANDARD', 'SHOW_INITIAL_ROWS' = 'TRUE');

-- 2_loading.sql:30: BAKERY.SHOP.SALES_AN_HOUR_AGO
-- warning[DT411]: a table's history on Singdata starts when it is created there
CREATE TABLE IF NOT EXISTS shop.sales_an_hour_ago CLONE shop.sales TIMESTAMP AS OF DATEADD(SECOND, -3600, CURRENT_TIMESTAMP());

-- 3_access.sql:13: BAKERY.SHOP.HIDE_PRICE
-- warning[DT423]: this becomes a function, which tests every role that a user holds, and not the one that a session has chosen
CREATE OR REPLACE FUNCTION shop.hide_price(price BIGINT)
  RETURNS BIGINT
RETURN NULL;
