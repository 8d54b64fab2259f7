"""Create the tables for live games, records and figures."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "monos_live_games",
        sa.Column("game_id", ID, nullable=False, autoincrement=False),
        sa.Column("bot_id", ID, nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("people", sa.Text, nullable=False),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="monos_live_games_key"),
    )
    op.create_table(
        "monos_guilds",
        sa.Column("bot_id", ID, nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.PrimaryKeyConstraint("bot_id", "guild_id", name="monos_guilds_key"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "monos_games",
        sa.Column("game_id", ID, nullable=False, autoincrement=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("deck", sa.Text, nullable=False),
        sa.Column("monkeys", sa.Text, nullable=False),
        sa.Column("seats", sa.SmallInteger, nullable=False),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="monos_games_key"),
    )
    op.create_index("monos_games_by_guild", "monos_games", ["guild_id"])
    op.create_table(
        "monos_players",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "user_id", name="monos_players_key"),
        sqlite_with_rowid=False,
    )
    op.create_index("monos_players_by_user", "monos_players", ["user_id"])
    op.create_table(
        "monos_rounds",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("pose", sa.Text, nullable=False),
        sa.Column("colour", sa.Text, nullable=False),
        sa.Column("spot", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("void", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "round", name="monos_rounds_key"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "monos_slaps",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("position", sa.SmallInteger, nullable=False),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("user_id", ID),
        sa.Column("target", sa.Text, nullable=False),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "round", "position", name="monos_slaps_key"),
        sqlite_with_rowid=False,
    )
    op.create_index("monos_slaps_by_user", "monos_slaps", ["user_id"])
    op.create_table(
        "monos_totals",
        sa.Column("user_id", ID, nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("slaps", sa.Integer, nullable=False),
        sa.Column("right_slaps", sa.Integer, nullable=False),
        sa.Column("steals", sa.Integer, nullable=False),
        sa.Column("protections", sa.Integer, nullable=False),
        sa.Column("fastest", sa.BigInteger),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "ranked", name="monos_totals_key"),
        sqlite_with_rowid=False,
    )
    op.create_index("monos_totals_by_wins", "monos_totals", ["guild_id", "ranked", "wins"])
    op.create_table(
        "monos_times",
        sa.Column("user_id", ID, nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("right_slaps", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "time", name="monos_times_key"),
        sqlite_with_rowid=False,
    )
