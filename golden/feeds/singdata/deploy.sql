SET cz.sql.mv.check.before.replacing.sql = false;
-- Creates each object as last defined, after what it reads. It is safe to run again.

-- feeds.sql:3: FERRY.RAW.CROSSINGS
CREATE SCHEMA IF NOT EXISTS raw;
CREATE TABLE IF NOT EXISTS raw.crossings (id BIGINT, left_at TIMESTAMP_NTZ, port STRING, day STRING);

-- feeds.sql:4: FERRY.RAW.BUSIEST
CREATE TABLE IF NOT EXISTS raw.busiest (port STRING, crossings BIGINT);
