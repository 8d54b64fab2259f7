"""The tables. A change here needs a migration, and a new `REVISIONS` entry.

Every name starts with `monos_`, since the database may be shared with another bot.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    true,
)
from sqlalchemy.dialects import postgresql, sqlite

REVISIONS = ("0001", "0002")
"""Every migration, oldest first. Listed here so that an ordinary start need not load Alembic."""
VERSION_TABLE = "monos_version"

metadata = MetaData(naming_convention={"pk": "%(table_name)s_key"})

# In SQLite, only a key that is spelt INTEGER is the row's own id and needs no second index.
_Id = BigInteger().with_variant(Integer, "sqlite")

live_games = Table(
    "monos_live_games",
    metadata,
    Column("game_id", _Id, primary_key=True, autoincrement=False),
    Column("bot_id", _Id, nullable=False),
    Column("guild_id", _Id, nullable=False),
    # The id of everyone in the state, between spaces, to be searched whatever its format.
    Column("people", Text, nullable=False),
    Column("format", SmallInteger, nullable=False),
    Column("state", LargeBinary, nullable=False),
    # Unix seconds. Empty until a process that tidies up has seen the row.
    Column("last_in_play", BigInteger),
)

# The history of each live game, in that game's format.
live_rounds = Table(
    "monos_live_rounds",
    metadata,
    Column("game_id", _Id, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("result", LargeBinary, nullable=False),
)

# One row for each erasure of a person whose stray copies may still be in the file.
wipes_due = Table(
    "monos_wipes_due",
    metadata,
    Column("wipe_id", _Id, primary_key=True, autoincrement=False),
)

# One row for each `monos run` that is hosting games.
leases = Table(
    "monos_leases",
    metadata,
    # Random, and new at each start.
    Column("holder", Text, primary_key=True),
    Column("bot_id", _Id, nullable=False),
    # Both are empty where the setting is unset. The ids have commas between them.
    Column("shard_count", Integer),
    Column("shard_ids", Text),
    Column("renewals", BigInteger, nullable=False),
)

guilds = Table(
    "monos_guilds",
    metadata,
    Column("bot_id", _Id, primary_key=True),
    Column("guild_id", _Id, primary_key=True),
    # False in a server that has the commands without the bot's user.
    Column("is_member", Boolean, nullable=False, server_default=true()),
    # Unix seconds.
    Column("last_used", BigInteger),
    sqlite_with_rowid=False,
)

games = Table(
    "monos_games",
    metadata,
    Column("game_id", _Id, primary_key=True, autoincrement=False),
    Column("guild_id", _Id, nullable=False),
    Column("deck", Text, nullable=False),
    Column("monkeys", Text, nullable=False),
    Column("seats", SmallInteger, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Index("monos_games_by_guild", "guild_id", "game_id"),
)

players = Table(
    "monos_players",
    metadata,
    Column("game_id", _Id, primary_key=True),
    Column("user_id", _Id, primary_key=True),
    Column("won", Boolean, nullable=False),
    Index("monos_players_by_user", "user_id"),
    sqlite_with_rowid=False,
)

rounds = Table(
    "monos_rounds",
    metadata,
    Column("game_id", _Id, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("pose", Text, nullable=False),
    Column("colour", Text, nullable=False),
    Column("spot", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("void", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

slaps = Table(
    "monos_slaps",
    metadata,
    Column("game_id", _Id, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("position", SmallInteger, primary_key=True),
    Column("seat", SmallInteger, nullable=False),
    Column("user_id", _Id),
    Column("target", Text, nullable=False),
    Column("time", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Index("monos_slaps_by_user", "user_id"),
    sqlite_with_rowid=False,
)

# The last two are running sums of the records above, so that reading a person's figures costs
# the same after any number of games.

totals = Table(
    "monos_totals",
    metadata,
    Column("user_id", _Id, primary_key=True),
    Column("guild_id", _Id, primary_key=True),
    Column("ranked", Boolean, primary_key=True),
    Column("name", Text, nullable=False),
    Column("username", Text, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("slaps", Integer, nullable=False),
    Column("right_slaps", Integer, nullable=False),
    Column("steals", Integer, nullable=False),
    Column("protections", Integer, nullable=False),
    Column("fastest", BigInteger),
    Index("monos_totals_by_wins", "guild_id", "ranked", "wins"),
    sqlite_with_rowid=False,
)

times = Table(
    "monos_times",
    metadata,
    Column("user_id", _Id, primary_key=True),
    Column("guild_id", _Id, primary_key=True),
    Column("time", BigInteger, primary_key=True),
    Column("right_slaps", Integer, nullable=False),
    sqlite_with_rowid=False,
)


def upsert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
