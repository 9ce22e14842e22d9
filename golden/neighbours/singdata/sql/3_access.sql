CREATE ROLE IF NOT EXISTS cashier COMMENT 'works the tills';
-- GRANT ROLE cashier TO ROLE sysadmin;
GRANT ROLE cashier TO USER till_1;
-- GRANT USAGE ON DATABASE bakery TO ROLE cashier;
GRANT READ METADATA ON SCHEMA shop TO ROLE cashier;
-- warning[DT607]: Singdata's manual shows no privilege like OPERATE on a warehouse
GRANT USE VCLUSTER ON VCLUSTER ovens TO ROLE cashier;
GRANT SELECT, INSERT TABLE, UPDATE TABLE, DELETE TABLE, TRUNCATE TABLE, READ METADATA ON TABLE shop.sales TO ROLE cashier;
-- warning[DT611]: Singdata's manual lists the privileges of a dynamic table, but its GRANT has no form for one
GRANT SELECT ON DYNAMIC TABLE shop.gross_sales TO ROLE cashier;
-- warning[DT606]: on Singdata this also covers the views that exist already
GRANT SELECT ON ALL VIEWS IN SCHEMA shop TO ROLE cashier;
GRANT USE FUNCTION ON FUNCTION shop.with_tax TO ROLE cashier;
REVOKE DELETE TABLE, TRUNCATE TABLE ON TABLE shop.sales FROM ROLE cashier;
-- error[DT401]: handing an object to another owner has no translation for Singdata
-- GRANT OWNERSHIP ON TABLE refunds TO ROLE cashier;
-- warning[DT423]: this becomes a function, which tests every role that a user holds, and not the one that a session has chosen
CREATE FUNCTION shop.hide_price(price BIGINT) RETURNS BIGINT
RETURN NULL;
