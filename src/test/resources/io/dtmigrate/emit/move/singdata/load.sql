-- Replaces each table's rows with those that unload.sql wrote. It is safe to run again.
-- Deploy before it, and again after it. Use a client that stops at an error:
--   cz-cli sql --sync --write --timeout 86400 -f load.sql

-- Nothing is changed unless the files of every table are complete.
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.crm.people: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.crm.people/';
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.crm.people: files are missing or doubled. Run unload.sql again.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.crm.people/';
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.orders: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.orders/';
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.orders: files are missing or doubled. Run unload.sql again.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.orders/';
SELECT ASSERT_TRUE(COUNT(id) = COUNT(CAST(id AS BIGINT))
  AND COUNT(body) = COUNT(PARSE_JSON(body))
  AND COUNT(address) = COUNT(PARSE_JSON(address))
  AND COUNT(items) = COUNT(PARSE_JSON(items))
  AND COUNT(tags) = COUNT(FROM_JSON(tags, 'ARRAY<STRING>')),
  'shop.raw.orders: a value would become NULL: an integer over 64 bits, or JSON that is not standard.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.orders/';
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.rates: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.rates/';
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.rates: files are missing or doubled. Run unload.sql again.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.rates/';
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.refunds: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.refunds/';
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.refunds: files are missing or doubled. Run unload.sql again.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.refunds/';
SELECT ASSERT_TRUE(COUNT(id) = COUNT(CAST(id AS BIGINT)),
  'shop.raw.refunds: a value would become NULL: an integer over 64 bits, or JSON that is not standard.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.refunds/';
SELECT ASSERT_TRUE(COUNT(NULLIF(dtmigrate_format, '1')) = 0,
  'shop.raw.tallies: another release of dtmigrate wrote the unload. Use the scripts of one translation.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.tallies/';
SELECT ASSERT_TRUE(COUNT(*) - 1 = CAST(MAX(dtmigrate_rows) AS BIGINT),
  'shop.raw.tallies: files are missing or doubled. Run unload.sql again.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.tallies/';
SELECT ASSERT_TRUE(COUNT(n) = COUNT(CAST(n AS BIGINT)),
  'shop.raw.tallies: a value would become NULL: an integer over 64 bits, or JSON that is not standard.')
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.tallies/';

-- Deploy cannot make a table from one that is created below. If one is missing, deploy and run this again.

-- SHOP.CRM.PEOPLE
-- DT431: the columns of SHOP.CRM.PEOPLE are not known, so it is unloaded as it is: JSON arrives as text, timestamps to the millisecond, and a zoned one fails
CREATE SCHEMA IF NOT EXISTS crm;
CREATE TABLE IF NOT EXISTS crm.people AS
SELECT * EXCEPT (dtmigrate_rows, dtmigrate_format)
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.crm.people/'
WHERE dtmigrate_rows IS NULL LIMIT 0;
INSERT OVERWRITE TABLE crm.people
SELECT * EXCEPT (dtmigrate_rows, dtmigrate_format)
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.crm.people/'
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.ORDERS
INSERT OVERWRITE TABLE raw.orders (id, big, price, ratio, note, paid, bytes, day, opens, seen, sent, loaded_at, body, address, items, tags, `order, by`)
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
  CAST(sent AS TIMESTAMP),
  CAST(loaded_at AS TIMESTAMP),
  PARSE_JSON(body),
  PARSE_JSON(address),
  PARSE_JSON(items),
  FROM_JSON(tags, 'ARRAY<STRING>'),
  order__by
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.orders/'
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.RATES
INSERT OVERWRITE TABLE raw.rates (currency, rate)
SELECT
  currency,
  CAST(rate AS DECIMAL(10, 4))
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.rates/'
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.REFUNDS
INSERT OVERWRITE TABLE raw.refunds (id, day)
SELECT
  CAST(id AS BIGINT),
  CAST(day AS DATE)
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.refunds/'
WHERE dtmigrate_rows IS NULL;

-- SHOP.RAW.TALLIES
INSERT OVERWRITE TABLE raw.tallies (n)
SELECT CAST(n AS BIGINT)
FROM VOLUME util.outbox USING PARQUET SUBDIRECTORY 'dtmigrate/full/shop.raw.tallies/'
WHERE dtmigrate_rows IS NULL;
