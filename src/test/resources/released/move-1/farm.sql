USE SCHEMA farm.raw;
CREATE TABLE cows (id INT, kilos NUMBER(6, 2), ratio FLOAT, name VARCHAR, milked BOOLEAN, chip BINARY, born DATE,
  wakes TIME, seen TIMESTAMP_NTZ, sold TIMESTAMP_TZ, notes VARIANT);
