name: shop
profile: shop

vars:
  big_order: 20
  regions: [north, south]

models:
  +refresh_vc: default
  shop:
    staging:
      +materialized: view
    marts:
      # Everything here follows the orders closely.
      +materialized: dynamic_table
      +schema: marts
      +refresh_interval: "10 MINUTE"
    finance:
      +database: ledger
      +schema: marts
      +materialized: table

seeds:
  shop:
    regions:
      +column_types: {region: string, opened: timestamp_ntz}
