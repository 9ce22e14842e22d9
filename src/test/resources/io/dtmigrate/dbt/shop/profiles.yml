shop:
  target: prod
  outputs:
    prod: {type: snowflake, database: shop, schema: core, password: not-for-the-output}
