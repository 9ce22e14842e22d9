USE SCHEMA shop.raw;

CREATE TABLE orders (
  id INT NOT NULL,
  big NUMBER(38, 0),
  price NUMBER(38, 20),
  ratio FLOAT,
  note VARCHAR,
  paid BOOLEAN,
  bytes BINARY,
  day DATE,
  opens TIME,
  seen TIMESTAMP_NTZ,
  sent TIMESTAMP_TZ,
  loaded_at TIMESTAMP_LTZ,
  body VARIANT,
  address OBJECT,
  items ARRAY,
  tags ARRAY(VARCHAR),
  "order, by" VARCHAR
);
CREATE TABLE rates (currency VARCHAR, rate NUMBER(10, 4));
CREATE TABLE refunds (id INT, day DATE);
CREATE TABLE tallies (n INT);

CREATE TASK tally WAREHOUSE = w SCHEDULE = '60 MINUTE' AS INSERT INTO tallies SELECT ZEROIFNULL(COUNT_IF(rate > 0)) FROM rates;
ALTER TASK tally RESUME;

CREATE DYNAMIC TABLE shop.mart.sales TARGET_LAG = '1 hour' WAREHOUSE = w AS
SELECT o.id, o.loaded_at, o.body:city::VARCHAR AS city, o.opens = '10:00:00'::TIME AS at_ten, r.rate, p.name
FROM shop.raw.orders AS o
LEFT JOIN shop.raw.rates AS r ON r.currency = o.note
LEFT JOIN shop.crm.people AS p ON p.id = o.id
WHERE o.id NOT IN (SELECT id FROM shop.raw.refunds);
