"""What is particular to PostgreSQL."""

from importlib import import_module
from typing import Any
from zlib import crc32

from sqlalchemy import Connection, func, select
from sqlalchemy.ext.asyncio import create_async_engine

from .address import PostgresServer
from .database import Database, first_line
from .errors import BadDataError, StoreError

_SCHEMA_LOCK = crc32(b"monos migrations")
# The keys are the starts of SQLSTATE codes.
_BAD_DATA = ("22", "23", "54")
_ADVICE = {
    "28": "Check the user and the password in DATABASE_URL.",
    "3D": "Create it with createdb, or correct its name in DATABASE_URL.",
    "42501": "Let its user create and change tables: GRANT ALL ON SCHEMA public TO that user.",
    "53": "Give the server more disk, memory or connections.",
}
_USUAL_ADVICE = "Check that the server is running and that DATABASE_URL is right."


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
            async_creator=self._connect,
            pool_size=4,
            max_overflow=0,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        super().__init__(str(server), engine)

    def check_may_create(self, connection: Connection) -> None:
        if not connection.scalar(
            select(func.has_schema_privilege(func.current_schema(), "CREATE"))
        ):
            raise StoreError(f"The {self.name} cannot be set up. {_ADVICE['42501']}")

    def explain(self, error: BaseException) -> StoreError:
        if hasattr(error.__cause__, "sqlstate"):
            error = error.__cause__ or error  # The driver's own, under SQLAlchemy's wrapping.
        state, reason = getattr(error, "sqlstate", None) or "", first_line(error)
        if self._server.password:
            reason = reason.replace(self._server.password, "***")
        if state.startswith(_BAD_DATA):
            return BadDataError(
                f"The {self.name} refused a value ({reason}). Check any options in DATABASE_URL."
            )
        advice = next((_ADVICE[key] for key in _ADVICE if state.startswith(key)), _USUAL_ADVICE)
        return StoreError(f"The {self.name} cannot be used ({reason}). {advice}")

    def lock_schema(self, connection: Connection) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))

    async def wipe_deleted(self, *, had_records: bool) -> None:
        """The server's own vacuum reclaims deleted rows."""

    async def stop_wiping(self) -> None:
        """There is nothing to interrupt."""

    async def _connect(self) -> Any:
        connection = await self._driver.connect(self._server.dsn, password=self._server.password)
        self._connections = [other for other in self._connections if not other.is_closed()]
        self._connections.append(connection)
        return connection

    def _begin_writing(self, connection: Connection) -> None:
        """The driver begins a transaction with the first statement."""

    def _hang_up(self) -> None:
        # When one connection has hung, the others are likely to be as dead.
        for connection in self._connections:
            connection.terminate()

    async def _disconnect(self) -> None:
        self._hang_up()  # A polite goodbye would wait for the server.
        await self._engine.dispose()
