# An example for dbt-clickzetta. Keep secrets in the environment.
shop:
  target: prod
  outputs:
    prod:
      type: clickzetta
      service: "{{ env_var('CLICKZETTA_SERVICE') }}"
      instance: "{{ env_var('CLICKZETTA_INSTANCE') }}"
      workspace: "{{ env_var('CLICKZETTA_WORKSPACE') }}"
      username: "{{ env_var('CLICKZETTA_USERNAME') }}"
      password: "{{ env_var('DBT_ENV_SECRET_CLICKZETTA_PASSWORD') }}"
      vcluster: default
      schema: core
