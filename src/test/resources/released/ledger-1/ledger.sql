CREATE TABLE IF NOT EXISTS s.t_loaded_files (source STRING, path STRING, modified BIGINT, finished BOOLEAN);
