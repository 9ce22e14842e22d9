INSERT INTO s.t_loaded_files VALUES ('s.files', 'in/1/a', 2, TRUE), ('s.files', 'in/2/b', 1, FALSE);
