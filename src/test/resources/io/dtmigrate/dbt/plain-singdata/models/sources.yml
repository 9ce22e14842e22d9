version: 2

sources:
  - name: raw
    schema: raw
    tables:
      - name: orders
        description: "One row an order"
        columns:
          - name: id
            description: "From the till"
