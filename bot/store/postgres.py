"""What is particular to PostgreSQL.

A pooler may give each transaction a different connection, so nothing here outlives a transaction:
no named statement, session setting or session lock.
"""

import ssl
from importlib import import_module
from typing import Any
from zlib import crc32

from sqlalchemy import Connection, event, func, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import create_async_engine

from .address import PostgresServer
from .database import Database, Purpose, first_line
from .errors import BadDataError, StoreError

# Any other number would not keep out an older version that is migrating at the same time.
_LOCK = crc32(b"monos migrations")
# A process that freezes or is cut off would keep its locks, and hold up its successor, for hours.
_LIMIT_IDLING = "SET LOCAL idle_in_transaction_session_timeout = '15s'"
# These are the starts of SQLSTATE codes.
_BAD_DATA = ("22", "23", "54")
_READ_ONLY = "25006"
_ADVICE = {
    _READ_ONLY: "If this lasts, use the address of the primary server.",
    "28": "Check the user and the password in the database URL.",
    "3D": "Create it with createdb, or correct its name in the database URL.",
    "42501": "Let its user create and change tables: GRANT ALL ON SCHEMA public TO that user.",
    "53": "Give the server more disk, memory or connections.",
}


class Postgres(Database):
    def __init__(self, server: PostgresServer) -> None:
        try:
            self._driver = import_module("asyncpg")
        except ImportError:
            raise StoreError(
                f"The {server} needs a driver that is not installed. Install Monos with its "
                'postgres extra: in its folder, run pip install ".[postgres]".'
            ) from None
        self._server = server
        self._connections: list[Any] = []
        engine = create_async_engine(
            "postgresql+asyncpg://",
            connect_args={
                "async_creator_fn": self._connect,
                "prepared_statement_cache_size": 0,
                "prepared_statement_name_func": lambda: "",
            },
            pool_size=4,
            max_overflow=0,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        event.listen(engine.sync_engine, "handle_error", _leave_read_only_server)
        super().__init__(str(server), engine)

    def check_may_create(self, connection: Connection) -> None:
        if not connection.scalar(
            select(func.has_schema_privilege(func.current_schema(), "CREATE"))
        ):
            raise StoreError(f"The {self.name} cannot be set up. {_ADVICE['42501']}")

    def explain(self, error: BaseException) -> StoreError:
        if hasattr(error.__cause__, "sqlstate"):
            error = error.__cause__ or error  # The driver's own, under SQLAlchemy's wrapping.
        reason = first_line(error)
        if self._server.password:
            reason = reason.replace(self._server.password, "***")
        if _sqlstate(error).startswith(_BAD_DATA):
            return BadDataError(
                f"The {self.name} refused a value ({reason}). Check any options in its URL."
            )
        return StoreError(f"The {self.name} cannot be used ({reason}). {_advice(error)}")

    def lock_out_others(self, connection: Connection) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))

    async def wipe_deleted(self, *, had_records: bool) -> None:
        """The server's own vacuum reclaims deleted rows."""

    async def stop_wiping(self) -> None:
        """There is nothing to interrupt."""

    async def _connect(self) -> Any:
        connection = await self._driver.connect(
            self._server.dsn,
            password=self._server.password,
            ssl=ssl.create_default_context() if self._server.trusts_system else None,
            statement_cache_size=0,
        )
        self._connections = [other for other in self._connections if not other.is_closed()]
        self._connections.append(connection)
        return connection

    def _begin(self, connection: Connection, purpose: Purpose) -> None:
        """The driver begins a transaction with the first statement."""
        if purpose is Purpose.SNAPSHOT:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        elif purpose is not Purpose.LOAD:
            connection.exec_driver_sql(_LIMIT_IDLING)

    def _drop_connections(self) -> None:
        # When one connection has hung, the others are likely to be as dead.
        for connection in self._connections:
            connection.terminate()

    async def _disconnect(self) -> None:
        self._drop_connections()  # A polite goodbye would wait for the server.
        await self._engine.dispose()


def _leave_read_only_server(context: ExceptionContext) -> None:
    """After a failover the pool's connections still work, but only new ones reach the primary."""
    if _sqlstate(context.original_exception) == _READ_ONLY:
        context.is_disconnect = True


def _sqlstate(error: BaseException) -> str:
    return getattr(error, "sqlstate", None) or ""


def _advice(error: BaseException) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "Use the host name on the server's certificate, and its issuer as sslrootcert."
    if "startup parameter" in str(error):
        return "Take that option out of the database URL, or have the pooler accept it."
    if "authentication failed" in str(error):  # A pooler gives this no code of its own.
        return _ADVICE["28"]
    known = (advice for start, advice in _ADVICE.items() if _sqlstate(error).startswith(start))
    return next(known, "Check that the server is running and that the database URL is right.")
