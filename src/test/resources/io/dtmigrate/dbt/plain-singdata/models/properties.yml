version: 2

models:
  - name: mart_orders
    description: "Paid orders. {{ '{#' }} and {{ '{%' }} are only text here."
    columns:
      - name: order_id
        description: "The \"key\""
