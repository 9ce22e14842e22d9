-- Replaces each table's rows with those of the catch-up, from its watermark on. It is safe to run again.
-- Deploy before it, and again after it. Use a client that stops at an error:
--   dbsqlcli -e catch-up-load.sql

-- Nothing is changed unless the files of every table are complete.
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.crm.people: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.crm.people/`;
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.crm.people: files are missing or doubled. Run catch-up-unload.sql again.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.crm.people/`;
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.orders: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.orders/`;
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.orders: files are missing or doubled. Run catch-up-unload.sql again.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.orders/`;
SELECT ASSERT_TRUE(COUNT(tags) = COUNT(FROM_JSON(tags, 'ARRAY<STRING>')),
  'shop.raw.orders: a value would become NULL: an integer over 64 bits, or JSON that is not standard.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.orders/`;
SELECT ASSERT_TRUE((SELECT COUNT(*) FROM shop.raw.orders
WHERE loaded_at < (SELECT CAST(MAX(dtmigrate_since) AS TIMESTAMP_LTZ)
  FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.orders/`))
= (SELECT CAST(MAX(dtmigrate_older) AS BIGINT)
  FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.orders/`),
  'shop.raw.orders: the rows before the watermark are not those on Snowflake. Run unload.sql and load.sql again.');
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.rates: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.rates/`;
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.rates: files are missing or doubled. Run catch-up-unload.sql again.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.rates/`;
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.refunds: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.refunds/`;
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.refunds: files are missing or doubled. Run catch-up-unload.sql again.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.refunds/`;
SELECT ASSERT_TRUE((SELECT COUNT(*) FROM shop.raw.refunds
WHERE day < (SELECT CAST(MAX(dtmigrate_since) AS DATE)
  FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.refunds/`))
= (SELECT CAST(MAX(dtmigrate_older) AS BIGINT)
  FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.refunds/`),
  'shop.raw.refunds: the rows before the watermark are not those on Snowflake. Run unload.sql and load.sql again.');
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.tallies: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.tallies/`;
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.tallies: files are missing or doubled. Run catch-up-unload.sql again.')
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.tallies/`;

-- Deploy cannot make a table from one that is created below. If one is missing, deploy and run this again.

-- SHOP.CRM.PEOPLE
-- DT431: the columns of SHOP.CRM.PEOPLE are not known, so it is unloaded as it is: JSON arrives as text, timestamps to the millisecond, and a zoned one fails
CREATE SCHEMA IF NOT EXISTS shop.crm;
CREATE TABLE IF NOT EXISTS shop.crm.people AS
SELECT * EXCEPT (dtmigrate_rows, dtmigrate_format)
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.crm.people/`
WHERE dtmigrate_rows IS NULL LIMIT 0;
INSERT OVERWRITE TABLE shop.crm.people BY NAME
SELECT * EXCEPT (dtmigrate_rows, dtmigrate_format)
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.crm.people/`
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.ORDERS
DELETE FROM shop.raw.orders
WHERE COALESCE(loaded_at >= (SELECT CAST(MAX(dtmigrate_since) AS TIMESTAMP_LTZ)
  FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.orders/`), TRUE);
INSERT INTO shop.raw.orders (id, big, price, ratio, note, paid, bytes, day, opens, seen, sent, loaded_at, body, address, items, tags, `order, by`)
SELECT
  CAST(id AS BIGINT),
  CAST(big AS DECIMAL(38, 0)),
  CAST(price AS DECIMAL(38, 20)),
  ratio,
  note,
  paid,
  UNHEX(bytes),
  CAST(day AS DATE),
  CAST(opens AS STRING),
  CAST(seen AS TIMESTAMP_NTZ),
  CAST(sent AS TIMESTAMP_LTZ),
  CAST(loaded_at AS TIMESTAMP_LTZ),
  PARSE_JSON(body),
  PARSE_JSON(address),
  PARSE_JSON(items),
  FROM_JSON(tags, 'ARRAY<STRING>'),
  order__by
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.orders/`
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.RATES
INSERT OVERWRITE TABLE shop.raw.rates (currency, rate)
SELECT
  currency,
  CAST(rate AS DECIMAL(10, 4))
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.rates/`
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.REFUNDS
DELETE FROM shop.raw.refunds
WHERE COALESCE(day >= (SELECT CAST(MAX(dtmigrate_since) AS DATE)
  FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.refunds/`), TRUE);
INSERT INTO shop.raw.refunds (id, day)
SELECT
  CAST(id AS BIGINT),
  CAST(day AS DATE)
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.refunds/`
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.TALLIES
INSERT OVERWRITE TABLE shop.raw.tallies (n)
SELECT CAST(n AS BIGINT)
FROM parquet.`s3://bucket/outbox/dtmigrate/catch-up/shop.raw.tallies/`
WHERE dtmigrate_rows IS NULL;
