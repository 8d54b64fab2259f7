"""Add the running sums of a month to each person's totals, and note when a server removes the bot.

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


def _add(name: str, kind: sa.Integer) -> None:
    op.add_column("monos_totals", sa.Column(name, kind, nullable=False, server_default="0"))
