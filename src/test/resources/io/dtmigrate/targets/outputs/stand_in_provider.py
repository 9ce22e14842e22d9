"""Stands for Airflow's DuckDB provider, which conda-forge lacks. The connection's host is the file."""

import duckdb
from airflow.providers.common.sql.hooks.sql import DbApiHook


class DuckDbHook(DbApiHook):
    conn_name_attr = "duckdb_conn_id"
    default_conn_name = "duckdb_default"
    conn_type = "duckdb"
    hook_name = "DuckDB"

    def get_conn(self):
        return duckdb.connect(self.connection.host)


def get_provider_info():
    hook = {"connection-type": "duckdb", "hook-class-name": "stand_in_provider.DuckDbHook"}
    return {"package-name": "stand-in-provider", "name": "DuckDB", "description": "", "connection-types": [hook]}
