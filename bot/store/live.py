"""Games in play: one row each, holding the whole state as JSON."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Insert, LargeBinary, bindparam, cast, delete, select

from .formats import FORMAT, upgrade
from .models import live_games, upsert
from .saved import SavedGame

_adapter = TypeAdapter(SavedGame)


class UnreadableError(Exception):
    """Says why, without quoting the state, which holds people's names."""


def encode(game: SavedGame) -> bytes:
    try:
        return _adapter.dump_json(game)
    except ValueError:
        # Half of a surrogate pair has no UTF-8, so it is saved as a question mark.
        text = json.dumps(
            _adapter.dump_python(game, warnings=False), default=list, ensure_ascii=False
        )
        return text.encode(errors="replace")


def decode(version: int, state: bytes) -> SavedGame:
    if isinstance(version, int) and version > FORMAT:
        raise UnreadableError("a newer version of Monos saved it")
    try:
        return _adapter.validate_python(upgrade(version, json.loads(state)))
    except Exception as error:
        raise UnreadableError(f"its state is damaged ({type(error).__name__})") from None


def row(game: SavedGame) -> dict[str, Any]:
    return {
        "game_id": game.place.game_id,
        "bot_id": game.place.bot_id,
        "guild_id": game.place.guild_id,
        "people": f" {' '.join(map(str, sorted(game.table.known)))} ",
        "format": FORMAT,
        "state": encode(game),
    }


def read(connection: Connection) -> list[tuple[int, int, bytes]]:
    # Without the cast, SQLite's driver would fail every row over one that holds broken text.
    state = cast(live_games.c.state, LargeBinary)
    query = select(live_games.c.game_id, live_games.c.format, state).order_by(live_games.c.game_id)
    return [(game_id, version, state) for game_id, version, state in connection.execute(query)]


def write(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        connection.execute(_save(connection.dialect.name), rows)


@cache
def _save(dialect: str) -> Insert:
    """Built once, since building it costs more than running it."""
    insert = upsert(dialect, live_games)
    changed = {name: insert.excluded[name] for name in ("people", "format", "state")}
    return insert.on_conflict_do_update(index_elements=["game_id"], set_=changed)


def remove(connection: Connection, game_ids: Collection[int]) -> None:
    if game_ids:
        statement = delete(live_games).where(live_games.c.game_id == bindparam("id"))
        connection.execute(statement, [{"id": game_id} for game_id in game_ids])


def games_knowing(connection: Connection, user_id: int) -> set[int]:
    query = select(live_games.c.game_id).where(live_games.c.people.contains(f" {user_id} "))
    return set(connection.scalars(query))
