-- warning[DT610]: this becomes Singdata's own listing, with other columns
SHOW TABLES IN shop WHERE is_dynamic = true AND table_name LIKE 'gross%';
-- warning[DT610]: this becomes Singdata's own listing, with other columns
SHOW TABLE STREAMS IN shop;
-- SHOW TASKS;
-- warning[DT610]: this becomes Singdata's own listing, with other columns
SHOW GRANTS TO ROLE cashier;
-- warning[DT610]: this becomes Singdata's own listing, with other columns
DESC TABLE shop.gross_sales;
-- warning[DT610]: this becomes Singdata's own listing, with other columns
SHOW CREATE TABLE shop.gross_sales;

-- warning[DT610]: this becomes Singdata's own listing, with other columns: the query's own columns, order and limit are left out, and so is any filter but one
--   on names
-- newest first
SHOW DYNAMIC TABLE REFRESH HISTORY WHERE name = 'gross_sales';

-- DROP TASK record_refunds;
DROP TABLE STREAM IF EXISTS shop.sale_changes;
