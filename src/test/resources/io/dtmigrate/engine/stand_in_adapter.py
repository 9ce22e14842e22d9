"""A dbt adapter that connects to nothing, so that real dbt-core can compile a project for any of our engines.

It has dbt's default macros and none of a vendor's. It spells names as the real adapter of its type does.
"""

import json
import os
from contextlib import contextmanager
from dataclasses import dataclass, field

from dbt.adapters.base import AdapterPlugin, BaseRelation, Column, available
from dbt.adapters.contracts.connection import Credentials
from dbt.adapters.contracts.relation import Policy
from dbt.adapters.sql import SQLAdapter, SQLConnectionManager
from dbt_common.exceptions import DbtRuntimeError

# For each type: its quote, and whether it quotes the parts of a relation's name.
QUOTING = {"snowflake": ('"', False), "clickzetta": ("`", False), "databricks": ("`", True), "duckdb": ('"', True)}


def tables():
    """What the database is to hold, as {"DB.SCHEMA.TABLE": {"COLUMN": "TYPE"}}."""
    with open(os.environ["STAND_IN_TABLES"], encoding="utf-8") as file:
        return json.load(file)


def plugin(kind, folder):
    quote, quoted = QUOTING[kind]

    @dataclass
    class Login(Credentials):
        database: str = "memory"
        schema: str = "main"
        warehouse: str = ""
        role: str = ""
        user: str = ""
        _ALIASES = {"workspace": "database", "catalog": "database"}
        type = property(lambda self: kind)
        unique_field = property(lambda self: kind)

        def _connection_keys(self):
            return ("database", "schema", "warehouse", "role", "user")

    class Connections(SQLConnectionManager):
        TYPE = kind

        @classmethod
        def open(cls, connection):
            raise DbtRuntimeError("the stand-in adapter has no database")

        @classmethod
        def get_response(cls, cursor):
            raise NotImplementedError

        def cancel(self, connection):
            pass

        @contextmanager
        def exception_handler(self, sql):
            yield

    @dataclass(frozen=True, eq=False, repr=False)
    class StandInRelation(BaseRelation):
        quote_character: str = quote
        quote_policy: Policy = field(default_factory=lambda: Policy(quoted, quoted, quoted))

    class Adapter(SQLAdapter):
        ConnectionManager = Connections
        Relation = StandInRelation

        @classmethod
        def date_function(cls):
            return "current_timestamp()"

        @available
        @classmethod
        def quote(cls, identifier):
            return quote + identifier + quote

        @available.parse_none
        def get_relation(self, database, schema, identifier):
            exists = f"{database}.{schema}.{identifier}".upper() in tables()
            return StandInRelation.create(database, schema, identifier, "table") if exists else None

        @available.parse_list
        def get_columns_in_relation(self, relation):
            columns = tables().get(f"{relation.database}.{relation.schema}.{relation.identifier}".upper(), {})
            return [Column(name, data_type) for name, data_type in columns.items()]

    return AdapterPlugin(Adapter, Login, folder)
