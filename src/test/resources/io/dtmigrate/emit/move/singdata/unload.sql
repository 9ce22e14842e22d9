-- Unloads each table to Parquet files, all as of one instant.
-- Run it on Snowflake in one session, with a role that no masking or row access policy holds back.
-- Then run load.sql on the target. Each folder gets one extra row, which counts the others.

SET dtmigrate_at = (SELECT CURRENT_TIMESTAMP());

-- The files of earlier runs go first, so that a load never mixes two instants.
REMOVE '@shop.util.outbox/dtmigrate/full/shop.crm.people/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.crm.people/';
REMOVE '@shop.util.outbox/dtmigrate/full/shop.raw.orders/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.orders/';
REMOVE '@shop.util.outbox/dtmigrate/watermarks/shop.raw.orders/';
REMOVE '@shop.util.outbox/dtmigrate/full/shop.raw.rates/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.rates/';
REMOVE '@shop.util.outbox/dtmigrate/full/shop.raw.refunds/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.refunds/';
REMOVE '@shop.util.outbox/dtmigrate/watermarks/shop.raw.refunds/';
REMOVE '@shop.util.outbox/dtmigrate/full/shop.raw.tallies/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.tallies/';

-- SHOP.CRM.PEOPLE
-- DT431: the columns of SHOP.CRM.PEOPLE are not known, so it is unloaded as it is: JSON arrives as text, timestamps to the millisecond, and a zoned one fails
COPY INTO '@shop.util.outbox/dtmigrate/full/shop.crm.people/' FROM (
SELECT *
FROM "SHOP"."CRM"."PEOPLE" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*)) AS "dtmigrate_rows",
  '1' AS "dtmigrate_format"
FROM "SHOP"."CRM"."PEOPLE" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;

-- SHOP.RAW.ORDERS
COPY INTO '@shop.util.outbox/dtmigrate/watermarks/shop.raw.orders/' FROM (
SELECT TO_VARCHAR(CONVERT_TIMEZONE('UTC', MAX("LOADED_AT")), 'YYYY-MM-DD"T"HH24:MI:SS.FF6') || 'Z' AS "dtmigrate_since"
FROM "SHOP"."RAW"."ORDERS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;
COPY INTO '@shop.util.outbox/dtmigrate/full/shop.raw.orders/' FROM (
SELECT
  TO_VARCHAR("ID") AS "id",
  TO_VARCHAR("BIG") AS "big",
  TO_VARCHAR("PRICE") AS "price",
  CAST("RATIO" AS DOUBLE) AS "ratio",
  "NOTE" AS "note",
  "PAID" AS "paid",
  HEX_ENCODE("BYTES") AS "bytes",
  TO_VARCHAR("DAY", 'YYYY-MM-DD') AS "day",
  RTRIM(RTRIM(TO_VARCHAR("OPENS", 'HH24:MI:SS.FF6'), '0'), '.') AS "opens",
  TO_VARCHAR("SEEN", 'YYYY-MM-DD HH24:MI:SS.FF6') AS "seen",
  TO_VARCHAR(CONVERT_TIMEZONE('UTC', "SENT"), 'YYYY-MM-DD"T"HH24:MI:SS.FF6') || 'Z' AS "sent",
  TO_VARCHAR(CONVERT_TIMEZONE('UTC', "LOADED_AT"), 'YYYY-MM-DD"T"HH24:MI:SS.FF6') || 'Z' AS "loaded_at",
  TO_JSON(CAST("BODY" AS VARIANT)) AS "body",
  TO_JSON(CAST("ADDRESS" AS VARIANT)) AS "address",
  TO_JSON(CAST("ITEMS" AS VARIANT)) AS "items",
  TO_JSON(CAST("TAGS" AS VARIANT)) AS "tags",
  "order, by" AS "order__by"
FROM "SHOP"."RAW"."ORDERS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*)) AS "dtmigrate_rows",
  '1' AS "dtmigrate_format"
FROM "SHOP"."RAW"."ORDERS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;

-- SHOP.RAW.RATES
COPY INTO '@shop.util.outbox/dtmigrate/full/shop.raw.rates/' FROM (
SELECT
  "CURRENCY" AS "currency",
  TO_VARCHAR("RATE") AS "rate"
FROM "SHOP"."RAW"."RATES" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*)) AS "dtmigrate_rows",
  '1' AS "dtmigrate_format"
FROM "SHOP"."RAW"."RATES" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;

-- SHOP.RAW.REFUNDS
COPY INTO '@shop.util.outbox/dtmigrate/watermarks/shop.raw.refunds/' FROM (
SELECT TO_VARCHAR(MAX("DAY"), 'YYYY-MM-DD') AS "dtmigrate_since"
FROM "SHOP"."RAW"."REFUNDS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;
COPY INTO '@shop.util.outbox/dtmigrate/full/shop.raw.refunds/' FROM (
SELECT
  TO_VARCHAR("ID") AS "id",
  TO_VARCHAR("DAY", 'YYYY-MM-DD') AS "day"
FROM "SHOP"."RAW"."REFUNDS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*)) AS "dtmigrate_rows",
  '1' AS "dtmigrate_format"
FROM "SHOP"."RAW"."REFUNDS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;

-- SHOP.RAW.TALLIES
COPY INTO '@shop.util.outbox/dtmigrate/full/shop.raw.tallies/' FROM (
SELECT TO_VARCHAR("N") AS "n"
FROM "SHOP"."RAW"."TALLIES" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*)) AS "dtmigrate_rows",
  '1' AS "dtmigrate_format"
FROM "SHOP"."RAW"."TALLIES" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;
