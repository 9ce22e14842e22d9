-- USE SCHEMA depot.stock;

CREATE SCHEMA IF NOT EXISTS depot.stock;

CREATE TABLE depot.stock.crates (
  crate BIGINT NOT NULL,
  label STRING COMMENT 'as printed',
  kilos DECIMAL(8, 2),
  bay BIGINT
) COMMENT 'one row a crate' TBLPROPERTIES ('delta.enableRowTracking' = 'true');

-- Columns come, change and go.
-- warning[DT411]: an added column has no default and can be NULL, so it is NULL in the old rows
ALTER TABLE depot.stock.crates ADD COLUMN sealed BOOLEAN;
ALTER TABLE depot.stock.crates ADD COLUMN packed_on DATE COMMENT 'local day';
-- ALTER TABLE crates ADD COLUMN IF NOT EXISTS bay INT;
ALTER TABLE depot.stock.crates SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
ALTER TABLE depot.stock.crates RENAME COLUMN label TO title;
-- warning[DT411]: this fails unless the table's format can widen a column
ALTER TABLE depot.stock.crates SET TBLPROPERTIES ('delta.enableTypeWidening' = 'true');
ALTER TABLE depot.stock.crates ALTER COLUMN kilos TYPE DECIMAL(12, 2);
-- ALTER TABLE crates ALTER COLUMN title SET DATA TYPE VARCHAR(80);
ALTER TABLE depot.stock.crates SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
ALTER TABLE depot.stock.crates DROP COLUMN IF EXISTS sealed;
COMMENT ON COLUMN depot.stock.crates.bay IS 'where it stands';
ALTER TABLE depot.stock.crates SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 7 days');
ALTER TABLE depot.stock.crates SET TBLPROPERTIES ('delta.enableRowTracking' = 'true');
COMMENT ON TABLE depot.stock.crates IS '';

-- A table is renamed, and then swapped with another.
CREATE TABLE depot.stock.bays_draft (bay BIGINT, aisle STRING);
ALTER TABLE depot.stock.bays_draft RENAME TO depot.stock.bays;
CREATE TABLE depot.stock.bays_next (bay BIGINT, aisle STRING, cooled BOOLEAN);
-- warning[DT411]: the swap becomes three renames, so each name is missing for a moment
ALTER TABLE depot.stock.bays RENAME TO depot.stock.bays_next_while_swapped;
ALTER TABLE depot.stock.bays_next RENAME TO depot.stock.bays;
ALTER TABLE depot.stock.bays_next_while_swapped RENAME TO depot.stock.bays_next;
ALTER TABLE depot.stock.bays ADD COLUMN height BIGINT;

-- A table that a query filled gets a column.
CREATE TABLE depot.stock.heavy AS SELECT crate, kilos FROM depot.stock.crates WHERE kilos > 500;
-- warning[DT411]: deploy.sql creates this table with its final columns, and without the rows that its CREATE gave it
ALTER TABLE depot.stock.heavy ADD COLUMN crane STRING;
