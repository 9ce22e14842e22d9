CREATE TABLE shop.raw.orders (id INT COMMENT 'From the till', total NUMBER(10, 2), placed VARCHAR, shipped VARCHAR)
  COMMENT = 'One row an order';

INSERT INTO shop.raw.orders VALUES (1, 12.50, '2024-01-05', '2024-01-07'), (2, 0, '2024-02-11', NULL), (3, 7, 'soon', NULL);

CREATE VIEW shop.mart.paid AS SELECT * FROM shop.raw.orders WHERE total > 0;

CREATE DYNAMIC TABLE shop.mart.orders (order_id COMMENT 'The "key"', placed, shipped, note)
  TARGET_LAG = DOWNSTREAM WAREHOUSE = w
  COMMENT = 'Paid orders. {# and {% are only text here.'
AS
SELECT paid.id, TRY_TO_DATE(placed), TRY_TO_DATE(shipped), '{#' || '{% raw %}' -- so is {# this
FROM shop.mart.paid;

CREATE DYNAMIC TABLE shop.report.orders TARGET_LAG = '1 hour' WAREHOUSE = w AS
SELECT placed, COUNT(*) AS orders FROM shop.mart.orders GROUP BY placed;

CREATE DYNAMIC TABLE shop.report.kinds TARGET_LAG = '1 hour' WAREHOUSE = w AS
SELECT SYSTEM$TYPEOF(total) AS kind FROM shop.raw.orders;

CREATE VIEW shop.report.kind_count AS SELECT COUNT(*) AS kinds FROM shop.report.kinds;
