-- Creates each object as last defined, after what it reads. It is safe to run again.

-- farm.sql:2: FARM.MART.COWS
CREATE SCHEMA IF NOT EXISTS mart;
CREATE TABLE IF NOT EXISTS mart.cows (id BIGINT NOT NULL, name VARCHAR DEFAULT ('unnamed'));

-- farm.sql:3: FARM.MART.NAMED
CREATE OR REPLACE VIEW mart.named AS SELECT id, name FROM mart.cows WHERE name <> 'unnamed';

-- farm.sql:4: FARM.MART.TAGS
CREATE OR REPLACE TABLE mart.tags AS SELECT id, UPPER(name) AS tag FROM mart.named;
