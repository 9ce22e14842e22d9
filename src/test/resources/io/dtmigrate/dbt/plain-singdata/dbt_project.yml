name: migrated
config-version: 2
profile: migrated

models:
  migrated:
    +persist_docs: {relation: true, columns: true}
