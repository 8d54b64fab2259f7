"""Add a month's running sums, servers' settings, notes of removals, and spent daily attempts.

The previous version may still be running while a deploy overlaps. Since the sums are in a row that
it knows, it erases them with the rest. They start out of date, and are counted when first needed.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("month_start", "month_stop"):
        _add(name, sa.BigInteger())
    for name in ("games_summed", "month_games", "month_wins", "month_slaps", "month_right_slaps"):
        _add(name, sa.Integer())
    op.add_column("monos_totals", sa.Column("month_fastest", sa.BigInteger))
    op.add_column(
        "monos_guilds", sa.Column("has_left", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column(
        "monos_daily_players",
        sa.Column("excused_until", sa.Integer, nullable=False, server_default="0"),
    )
    op.create_table(
        "monos_settings",
        sa.Column(
            "guild_id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), autoincrement=False
        ),
        sa.Column("deck", sa.Text),
        sa.Column("monkeys", sa.Text),
        sa.Column("reactions", sa.Boolean),
        sa.Column("even", sa.Boolean),
        sa.Column("pace", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("timezone", sa.Text),
        sa.Column("ping", sa.BigInteger),
        sa.Column("last_ping", sa.BigInteger),
        sa.PrimaryKeyConstraint("guild_id", name="monos_settings_key"),
    )
    op.create_table(
        "monos_daily_spent",
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("day", sa.Integer),
        sa.Column("mark", sa.LargeBinary),
        sa.Column("expires", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "day", "mark", name="monos_daily_spent_key"),
    )


def _add(name: str, kind: sa.Integer) -> None:
    op.add_column("monos_totals", sa.Column(name, kind, nullable=False, server_default="0"))
