name: shop
profile: shop

vars:
  big_order: 20
  regions: [north, south]

models:
  +snowflake_warehouse: transform_wh
  shop:
    staging:
      +materialized: view
    marts:
      # Everything here follows the orders closely.
      +materialized: dynamic_table
      +schema: marts
      +target_lag: 10 minutes
      +refresh_mode: auto
    finance:
      +database: ledger
      +schema: marts
      +materialized: table
      +transient: false

seeds:
  shop:
    regions:
      +column_types: {region: varchar(10), opened: timestamp_ntz}
