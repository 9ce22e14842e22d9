CREATE SCHEMA IF NOT EXISTS landing;

CREATE TABLE landing.cows (id DECIMAL(38, 0), herd STRING, owner STRING);
CREATE VIEW landing.milked AS SELECT cow, litres FROM dairy.milkings;
