"""The daily challenge's tables. A change here needs a migration, as one in `models` does."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
)

from .models import metadata

secret = Table(
    "monos_daily_secret",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("secret", LargeBinary, nullable=False),
)

attempts = Table(
    "monos_daily_attempts",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("answers", Text, nullable=False),
    # The open flip, until the end.
    Column("asked", BigInteger),
    Column("message_id", BigInteger),
    Column("session_id", BigInteger),
    Column("shown", BigInteger),
    # From the end on.
    Column("score", Integer),
    Column("finished", BigInteger),
    Column("streak", Integer),
    Column("shared", Boolean, nullable=False),
    Index("monos_daily_attempts_by_user", "user_id"),
    Index("monos_daily_attempts_by_day", "day"),
    sqlite_with_rowid=False,
)

players = Table(
    "monos_daily_players",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("username", Text, nullable=False),
    Column("best", Integer, nullable=False),
    Column("last_day", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Index("monos_daily_players_by_user", "user_id"),
    sqlite_with_rowid=False,
)

# How long each gateway session is known to have been up. It tells a flip that was left from one
# that the bot stopped listening to.
sessions = Table(
    "monos_daily_sessions",
    metadata,
    Column("session_id", BigInteger, primary_key=True, autoincrement=False),
    Column("alive_until", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
