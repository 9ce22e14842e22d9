name: training
profile: training
vars:
  kinds: [card, cash]
models:
  training:
    +materialized: table
    +persist_docs: {relation: true, columns: true}
