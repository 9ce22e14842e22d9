USE SCHEMA farm.mart;
CREATE DYNAMIC TABLE births TARGET_LAG = '1 hour' WAREHOUSE = w AS
SELECT TO_DATE(born) AS born, UPPER(name) AS name, seen::TIMESTAMP_LTZ AS seen FROM raw.cows;
