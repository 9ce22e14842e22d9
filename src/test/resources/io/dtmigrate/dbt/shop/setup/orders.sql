CREATE TABLE landing.raw.orders (id INT, region VARCHAR, total NUMBER(10, 2), items INT, placed VARCHAR, shipped VARCHAR);

INSERT INTO landing.raw.orders VALUES
  (1, 'north', 12.50, 2, '2024-01-05', '2024-01-07'),
  (2, 'north', 40.00, 0, '2024-02-11', NULL),
  (3, 'south', 25.25, 5, '2024-02-12', '2024-02-20'),
  (4, NULL, NULL, 1, 'soon', NULL);
