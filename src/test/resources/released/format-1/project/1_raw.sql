CREATE TABLE cows (id INT, herd VARCHAR, owner VARCHAR WITH MASKING POLICY hide);
CREATE VIEW milked AS SELECT cow, litres FROM dairy.milkings;
