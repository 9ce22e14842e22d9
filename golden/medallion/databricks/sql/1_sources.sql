-- A bicycle-hire scheme: rides arrive here, and three dynamic tables refine them.
-- CREATE DATABASE IF NOT EXISTS cycle_hire;
CREATE SCHEMA IF NOT EXISTS cycle_hire.rides;

CREATE OR REPLACE TABLE cycle_hire.rides.landed (
    ride_id     BIGINT NOT NULL,
    dock        STRING,
    started_at  TIMESTAMP_NTZ,
    fare        DECIMAL(8, 2),
    electric    BOOLEAN,
    received_at TIMESTAMP_NTZ
) TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 7 days', 'delta.enableRowTracking' = 'true');

INSERT INTO cycle_hire.rides.landed VALUES
    (1, 'King\'s Cross', TIMESTAMP_NTZ '2025-03-01 08:10:00', 2.40, FALSE, TIMESTAMP_NTZ '2025-03-01 08:40:00'),
    (1, 'King\'s Cross', TIMESTAMP_NTZ '2025-03-01 08:10:00', 3.10, FALSE, TIMESTAMP_NTZ '2025-03-01 09:00:00'),
    (2, 'King\'s Cross', TIMESTAMP_NTZ '2025-03-01 17:55:00', 5.00, TRUE, TIMESTAMP_NTZ '2025-03-01 18:30:00'),
    (3, 'Vauxhall', TIMESTAMP_NTZ '2025-03-02 07:05:00', NULL, FALSE, TIMESTAMP_NTZ '2025-03-02 07:20:00');
