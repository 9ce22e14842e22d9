-- Creates each object as last defined, after what it reads. It is safe to run again.

-- feeds.sql:3: FERRY.RAW.CROSSINGS
CREATE SCHEMA IF NOT EXISTS ferry.raw;
CREATE TABLE IF NOT EXISTS ferry.raw.crossings (id BIGINT, left_at TIMESTAMP_NTZ, port STRING, day STRING);

-- feeds.sql:4: FERRY.RAW.BUSIEST
CREATE TABLE IF NOT EXISTS ferry.raw.busiest (port STRING, crossings BIGINT);
