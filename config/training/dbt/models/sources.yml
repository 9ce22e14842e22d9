version: 2
sources:
  - name: till
    tables:
      - name: payments
models:
  - name: takings
    description: What each day brought in.
    columns:
      - name: day
        description: The day of payment.
