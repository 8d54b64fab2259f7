"""Add the daily challenge, leases, rounds saved apart, and what tidying up needs to know.

The previous version may still be running while a deploy overlaps. So its statements all keep
working, and its tables are locked in the order in which it writes them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _extend_first_tables()
    _create_hosting_tables()
    _create_daily_tables()


def _extend_first_tables() -> None:
    op.add_column("monos_live_games", sa.Column("last_in_play", sa.BigInteger))
    op.drop_index("monos_games_by_guild", "monos_games")
    op.create_index("monos_games_by_guild", "monos_games", ["guild_id", "game_id"])
    op.add_column(
        "monos_guilds", sa.Column("is_member", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("monos_guilds", sa.Column("last_used", sa.BigInteger))
    op.execute(
        "INSERT INTO monos_guilds (bot_id, guild_id)"
        " SELECT bot_id, guild_id FROM monos_live_games"
        " EXCEPT SELECT bot_id, guild_id FROM monos_guilds"
    )


def _create_hosting_tables() -> None:
    op.create_table(
        "monos_live_rounds",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("result", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "round", name="monos_live_rounds_key"),
    )
    op.create_table(
        "monos_wipes_due",
        sa.Column("wipe_id", ID, nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("wipe_id", name="monos_wipes_due_key"),
    )
    op.create_table(
        "monos_leases",
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("bot_id", ID, nullable=False),
        sa.Column("shard_count", sa.Integer),
        sa.Column("shard_ids", sa.Text),
        sa.Column("renewals", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("holder", name="monos_leases_key"),
    )


def _create_daily_tables() -> None:
    op.create_table(
        "monos_daily_secret",
        sa.Column("id", sa.SmallInteger, nullable=False, autoincrement=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="monos_daily_secret_key"),
    )
    op.create_table(
        "monos_daily_attempts",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("answers", sa.Text, nullable=False),
        sa.Column("asked", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("session_id", sa.BigInteger),
        sa.Column("shown", sa.BigInteger),
        sa.Column("score", sa.Integer),
        sa.Column("finished", sa.BigInteger),
        sa.Column("streak", sa.Integer),
        sa.Column("shared", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "day", "user_id", name="monos_daily_attempts_key"),
        sqlite_with_rowid=False,
    )
    op.create_index("monos_daily_attempts_by_user", "monos_daily_attempts", ["user_id"])
    op.create_index("monos_daily_attempts_by_day", "monos_daily_attempts", ["day"])
    op.create_table(
        "monos_daily_players",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("best", sa.Integer, nullable=False),
        sa.Column("last_day", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="monos_daily_players_key"),
        sqlite_with_rowid=False,
    )
    op.create_index("monos_daily_players_by_user", "monos_daily_players", ["user_id"])
    op.create_table(
        "monos_daily_sessions",
        sa.Column("session_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("alive_until", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("session_id", name="monos_daily_sessions_key"),
        sqlite_with_rowid=False,
    )
