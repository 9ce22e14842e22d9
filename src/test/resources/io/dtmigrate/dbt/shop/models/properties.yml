version: 2

sources:
  - name: landing
    database: landing
    schema: raw
    tables:
      - name: orders

models:
  - name: region_totals
    description: '{{ doc("totals") }}'
    config:
      target_lag: 2 hours
    columns:
      - name: north_total
        data_tests: [not_null]

exposures:
  - name: audit_page
    type: dashboard
    owner: {name: finance}
    depends_on: ["ref('audit_summary')"]
