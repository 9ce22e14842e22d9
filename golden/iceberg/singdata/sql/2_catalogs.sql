-- error[DT601]: Singdata's manual has no way to log in to AWS Glue, so the template is an untested guess; it needs the rights of
--   arn:aws:iam::000000000000:role/harbour-reader
-- A template to finish, which has not been run:
-- CREATE CATALOG CONNECTION IF NOT EXISTS port_glue
--   TYPE ICEBERG_REST
--   URI = 'https://glue.eu-west-1.amazonaws.com/iceberg'
--   ACCESS_REGION = 'eu-west-1'
--   WAREHOUSE = '000000000000'
--   WITH PROPERTIES ('rest.sigv4-enabled' = 'true', 'rest.signing-name' = 'glue', 'rest.signing-region' = 'eu-west-1');
--
-- CREATE CATALOG INTEGRATION port_glue
--   CATALOG_SOURCE = ICEBERG_REST
--   TABLE_FORMAT = ICEBERG
--   REST_CONFIG = (
--     CATALOG_URI = 'https://glue.eu-west-1.amazonaws.com/iceberg'
--     CATALOG_API_TYPE = AWS_GLUE
--     CATALOG_NAME = '000000000000' -- the AWS account
--   )
--   REST_AUTHENTICATION = (TYPE = SIGV4 SIGV4_IAM_ROLE = 'arn:aws:iam::000000000000:role/harbour-reader')
--   ENABLED = TRUE;

-- error[DT601]: this connection needs an OAuth client's id and secret, which are never copied
-- A template to finish, which has not been run:
-- CREATE CATALOG CONNECTION IF NOT EXISTS customs_rest
--   TYPE ICEBERG_REST
--   URI = 'https://catalog.example.com/api/catalog'
--   OAUTH_CLIENT_ID = '<client id>'
--   OAUTH_CLIENT_SECRET = '<client secret>'
--   OAUTH_SCOPE = 'PRINCIPAL_ROLE:ALL'
--   NAMESPACE = 'customs'
--   WAREHOUSE = 'border';
--
-- CREATE CATALOG INTEGRATION customs_rest
--   CATALOG_SOURCE = POLARIS
--   TABLE_FORMAT = ICEBERG
--   CATALOG_NAMESPACE = 'customs'
--   REST_CONFIG = (CATALOG_URI = 'https://catalog.example.com/api/catalog' CATALOG_NAME = 'border')
--   REST_AUTHENTICATION = (
--     TYPE = OAUTH
--     OAUTH_CLIENT_ID = 'harbour'
--     OAUTH_CLIENT_SECRET = '*****************'
--     OAUTH_ALLOWED_SCOPES = ('PRINCIPAL_ROLE:ALL')
--   )
--   ENABLED = TRUE;

-- CREATE EXTERNAL VOLUME port_files STORAGE_LOCATIONS = ((
--   NAME = 'main' STORAGE_PROVIDER = 'S3' STORAGE_BASE_URL = 's3://example-harbour/'
--   STORAGE_AWS_ROLE_ARN = 'arn:aws:iam::000000000000:role/harbour-reader'
-- ));

-- warning[DT602]: the limit on namespaces is lost, so the catalog shows all that its login can see
-- warning[DT602]: on Singdata an external catalog is read-only, and only instance_admin can query it
-- warning[DT125]: this waits for PORT_GLUE
CREATE EXTERNAL CATALOG IF NOT EXISTS port_lake CONNECTION port_glue;

-- SELECT SYSTEM$CATALOG_LINK_STATUS('port_lake');
-- warning[DT610]: this becomes Singdata's own listing, with other columns
SHOW SCHEMAS IN port_lake;
