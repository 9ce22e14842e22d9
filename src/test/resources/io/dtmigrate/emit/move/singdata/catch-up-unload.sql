-- Unloads the rows since unload.sql ran, and tables with no watermark whole, as of one instant.
-- Run it on Snowflake in one session, with a role that no masking or row access policy holds back.
-- Then run catch-up-load.sql on the target. Each folder gets one extra row, which counts the others.

SET dtmigrate_at = (SELECT CURRENT_TIMESTAMP());
CREATE OR REPLACE TEMPORARY FILE FORMAT shop.util.dtmigrate_parquet TYPE = PARQUET;

-- The files of earlier runs go first, so that a load never mixes two instants.
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.crm.people/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.orders/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.rates/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.refunds/';
REMOVE '@shop.util.outbox/dtmigrate/catch-up/shop.raw.tallies/';

-- SHOP.CRM.PEOPLE
-- DT431: the columns of SHOP.CRM.PEOPLE are not known, so it is unloaded as it is: JSON arrives as text, timestamps to the millisecond, and a zoned one fails
COPY INTO '@shop.util.outbox/dtmigrate/catch-up/shop.crm.people/' FROM (
SELECT *
FROM "SHOP"."CRM"."PEOPLE" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*)) AS "dtmigrate_rows",
  '1' AS "dtmigrate_format"
FROM "SHOP"."CRM"."PEOPLE" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;

-- SHOP.RAW.ORDERS
SET dtmigrate_since = (SELECT MAX($1:"dtmigrate_since"::VARCHAR)
  FROM '@shop.util.outbox/dtmigrate/watermarks/shop.raw.orders/' (FILE_FORMAT => 'shop.util.dtmigrate_parquet'));
COPY INTO '@shop.util.outbox/dtmigrate/catch-up/shop.raw.orders/' FROM (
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
WHERE "LOADED_AT" >= TO_TIMESTAMP_TZ(REPLACE($dtmigrate_since, 'Z', '+00:00'), 'YYYY-MM-DD"T"HH24:MI:SS.FF6TZH:TZM')
  OR "LOADED_AT" IS NULL OR $dtmigrate_since IS NULL
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*) - COUNT(CASE WHEN "LOADED_AT" < TO_TIMESTAMP_TZ(REPLACE($dtmigrate_since, 'Z', '+00:00'), 'YYYY-MM-DD"T"HH24:MI:SS.FF6TZH:TZM') THEN 1 END)) AS "dtmigrate_rows",
  TO_VARCHAR(COUNT(CASE WHEN "LOADED_AT" < TO_TIMESTAMP_TZ(REPLACE($dtmigrate_since, 'Z', '+00:00'), 'YYYY-MM-DD"T"HH24:MI:SS.FF6TZH:TZM') THEN 1 END)) AS "dtmigrate_older",
  CAST($dtmigrate_since AS VARCHAR) AS "dtmigrate_since",
  '1' AS "dtmigrate_format"
FROM "SHOP"."RAW"."ORDERS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;

-- SHOP.RAW.RATES
COPY INTO '@shop.util.outbox/dtmigrate/catch-up/shop.raw.rates/' FROM (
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
SET dtmigrate_since = (SELECT MAX($1:"dtmigrate_since"::VARCHAR)
  FROM '@shop.util.outbox/dtmigrate/watermarks/shop.raw.refunds/' (FILE_FORMAT => 'shop.util.dtmigrate_parquet'));
COPY INTO '@shop.util.outbox/dtmigrate/catch-up/shop.raw.refunds/' FROM (
SELECT
  TO_VARCHAR("ID") AS "id",
  TO_VARCHAR("DAY", 'YYYY-MM-DD') AS "day"
FROM "SHOP"."RAW"."REFUNDS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
WHERE "DAY" >= TO_DATE($dtmigrate_since, 'YYYY-MM-DD')
  OR "DAY" IS NULL OR $dtmigrate_since IS NULL
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*) - COUNT(CASE WHEN "DAY" < TO_DATE($dtmigrate_since, 'YYYY-MM-DD') THEN 1 END)) AS "dtmigrate_rows",
  TO_VARCHAR(COUNT(CASE WHEN "DAY" < TO_DATE($dtmigrate_since, 'YYYY-MM-DD') THEN 1 END)) AS "dtmigrate_older",
  CAST($dtmigrate_since AS VARCHAR) AS "dtmigrate_since",
  '1' AS "dtmigrate_format"
FROM "SHOP"."RAW"."REFUNDS" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;

-- SHOP.RAW.TALLIES
COPY INTO '@shop.util.outbox/dtmigrate/catch-up/shop.raw.tallies/' FROM (
SELECT TO_VARCHAR("N") AS "n"
FROM "SHOP"."RAW"."TALLIES" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
UNION ALL BY NAME
SELECT
  TO_VARCHAR(COUNT(*)) AS "dtmigrate_rows",
  '1' AS "dtmigrate_format"
FROM "SHOP"."RAW"."TALLIES" AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)
) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;
