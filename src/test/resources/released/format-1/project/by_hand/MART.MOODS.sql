-- source: ec94477dce9b
CREATE OR REPLACE DYNAMIC TABLE mart.moods AS SELECT 0 AS mood FROM landing.cows;
