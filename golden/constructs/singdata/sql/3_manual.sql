-- USE SCHEMA depot.ops;

SELECT id FROM ops.heavy; 
-- error[DT303]: reading a result that the pipe operator ->> passes on has no translation for Singdata
-- SELECT MAX(id) AS id FROM $1;

-- error[DT303]: RESAMPLE has no translation for Singdata
-- SELECT * FROM loads l RESAMPLE (USING day INCREMENT BY INTERVAL '7 days' PARTITION BY id) weekly;
-- error[DT303]: SEMANTIC_VIEW has no translation for Singdata
-- SELECT * FROM SEMANTIC_VIEW(freight METRICS loads.moved DIMENSIONS sites.region WHERE loads.kind = 'sand');
-- error[DT303]: the table function DIRECTORY has no translation for Singdata
-- SELECT relative_path FROM DIRECTORY(@waybills);

-- error[DT303]: FOR UPDATE has no translation for Singdata
-- SELECT tons FROM loads WHERE id = 4 FOR
-- UPDATE WAIT 5;
-- error[DT303]: SELECT ... INTO has no translation for Singdata
-- SELECT MIN(day), MAX(day) INTO :opened, :closed FROM loads;
-- error[DT303]: the spread operator ** has no translation for Singdata
-- error[DT303]: a bind variable has no translation for Singdata
-- SELECT id FROM loads WHERE kind IN (** :kinds) AND tons > ?;
-- error[DT303]: a cast with RENAME FIELDS or ADD FIELDS has no translation for Singdata
-- SELECT CAST(spot AS OBJECT(east INT, north INT) RENAME FIELDS) AS spot FROM sites;

-- error[DT303]: WITH ... AS MODEL has no translation for Singdata
-- error[DT303]: a call of a model's or class's method has no translation for Singdata
-- WITH eta AS MODEL arrival VERSION v3
-- SELECT eta!predict(tons) AS hours FROM loads;

-- error[DT401]: CALL ANONYMOUS PROCEDURE has no translation for Singdata
-- WITH tidy AS PROCEDURE (n INT) RETURNS INT LANGUAGE SQL AS $$ BEGIN RETURN n; END $$
-- CALL tidy(3);

-- error[DT303]: ALL BY NAME in a MERGE has no translation for Singdata
-- MERGE INTO heavy USING light ON heavy.id = light.id
-- WHEN MATCHED AND light.tons > 0 THEN UPDATE ALL BY NAME
-- WHEN NOT MATCHED THEN INSERT ALL BY NAME;

-- error[DT303]: the table function ROUTE has no translation for Singdata
-- SELECT * FROM TABLE(route(stops => TABLE(sites), answer => TYPE OBJECT(km INT)));
-- error[DT303]: an interval with a precision has no translation for Singdata
-- error[DT306]: the type INTERVAL YEAR TO MONTH has no translation for Singdata
-- SELECT day + INTERVAL '400' DAY(3) AS due, '1-6'::INTERVAL YEAR(2) TO MONTH AS term FROM loads;
