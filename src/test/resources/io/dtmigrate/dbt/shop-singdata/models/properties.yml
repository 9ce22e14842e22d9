version: 2

sources:
  - name: landing
    schema: raw
    tables:
      - name: orders

models:
  - name: region_totals
    description: '{{ doc("totals") }}'
    config:
      refresh_interval: "2 HOUR"
    columns:
      - name: north_total
        data_tests: [not_null]

exposures:
  - name: audit_page
    config: {enabled: false}
    type: dashboard
    owner: {name: finance}
    depends_on: ["ref('audit_summary')"]
