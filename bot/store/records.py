"""Writes the record of a game that was won, and adds it to each player's figures."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, bindparam, case, insert, select, update
from sqlalchemy import Table as SqlTable

from ..table import summary
from ..table.state import RIGHT, Ended, Ending, Outcome, Player, Table, Verdict
from . import models
from .models import upsert
from .saved import SavedGame

Rows = dict[SqlTable, list[dict[str, Any]]]

_SUMS = ("games", "wins", "slaps", "right_slaps", "steals", "protections")
_RENAME = (
    update(models.totals)
    .filter_by(user_id=bindparam("user"), guild_id=bindparam("guild"), ranked=True)
    .where(
        (models.totals.c.name != bindparam("new_name"))
        | (models.totals.c.username != bindparam("new_username"))
    )
    .values(name=bindparam("new_name"), username=bindparam("new_username"))
)


def is_won(game: SavedGame | None) -> bool:
    phase = game.table.phase if game else None
    return isinstance(phase, Ended) and phase.ending is Ending.WON


def rows(game: SavedGame) -> Rows:
    """What the game adds to each table."""
    place, table = game.place, game.table
    people, slaps = summary.people_on_record(table), summary.slaps_on_record(table)
    winner, ranked = summary.winner(table), summary.is_ranked(table)
    counted = [verdict for *_, verdict in slaps if verdict.outcome is not Outcome.FALSE_START]
    times = Counter((v.player.id, v.time) for v in counted if v.outcome in RIGHT)
    in_game, in_guild = {"game_id": place.game_id}, {"guild_id": place.guild_id}
    return {
        models.games: [in_game | in_guild | _game(table, ranked)],
        models.players: [in_game | {"user_id": p.id, "won": p == winner} for p in people],
        models.rounds: [in_game | row for row in _rounds(table)],
        models.slaps: [in_game | _slap(*slap) for slap in slaps],
        models.totals: [
            in_guild | _totals(person, counted, won=person == winner, ranked=ranked)
            for person in people
        ],
        models.times: [
            in_guild | {"user_id": user, "time": time, "right_slaps": count}
            for (user, time), count in times.items()
            if user is not None
        ],
    }


def rename(connection: Connection, people: Sequence[tuple[int, Player]]) -> None:
    """Each person comes after a server's id. Only those who are on its leaderboard are changed."""
    if names := [
        {
            "user": person.id,
            "guild": guild_id,
            "new_name": _storable(person.name),
            "new_username": _storable(person.username),
        }
        for guild_id, person in people
    ]:
        connection.execute(_RENAME, names)


def write(connection: Connection, records: Sequence[Rows]) -> None:
    """Skips a game that is already on record.

    It takes one statement a table however many games there are, since every table's next frame
    waits for this transaction.
    """
    if not records:
        return
    by_id = {record[models.games][0]["game_id"]: record for record in records}
    game_id = models.games.c.game_id
    for recorded in connection.scalars(select(game_id).where(game_id.in_(by_id))).all():
        del by_id[recorded]
    for table, statement in _statements(connection.dialect.name).items():
        if new_rows := [row for record in by_id.values() for row in record[table]]:
            connection.execute(statement, new_rows)


@cache
def _statements(dialect: str) -> dict[SqlTable, Insert]:
    return {
        models.games: insert(models.games),
        models.players: insert(models.players),
        models.rounds: insert(models.rounds),
        models.slaps: insert(models.slaps),
        models.totals: _add_to_totals(dialect),
        models.times: _add_to_times(dialect),
    }


def _add_to_totals(dialect: str) -> Insert:
    """It leaves the name alone, since the game's may be older than the one that `rename` gave."""
    statement = upsert(dialect, models.totals)
    old, new = models.totals.c, statement.excluded
    is_faster = old.fastest.is_(None) | (new.fastest < old.fastest)
    return statement.on_conflict_do_update(
        index_elements=models.totals.primary_key,
        set_={
            "fastest": case((is_faster, new.fastest), else_=old.fastest),
            **{name: old[name] + new[name] for name in _SUMS},
        },
    )


def _add_to_times(dialect: str) -> Insert:
    statement = upsert(dialect, models.times)
    return statement.on_conflict_do_update(
        index_elements=models.times.primary_key,
        set_={"right_slaps": models.times.c.right_slaps + statement.excluded.right_slaps},
    )


def _game(table: Table, ranked: bool) -> dict[str, Any]:
    return {
        "deck": table.options.deck.value,
        "monkeys": table.options.monkeys.value,
        "seats": len(table.seats),
        "ranked": ranked,
    }


def _rounds(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "round": number,
            "pose": result.wanted.pose.value,
            "colour": result.wanted.colour.value,
            "spot": result.spot.value,
            "answer": result.answer,
            "void": result.void,
        }
        for number, result in enumerate(table.history, 1)
    ]


def _slap(number: int, position: int, verdict: Verdict) -> dict[str, Any]:
    return {
        "round": number,
        "position": position,
        "seat": verdict.seat,
        "user_id": verdict.player.id,
        "target": verdict.target,
        "time": verdict.time,
        "kind": verdict.kind.value,
        "outcome": verdict.outcome.value,
    }


def _totals(player: Player, counted: list[Verdict], *, won: bool, ranked: bool) -> dict[str, Any]:
    own = [verdict for verdict in counted if verdict.player.id == player.id]
    right = [verdict.time for verdict in own if verdict.outcome in RIGHT]
    return {
        "user_id": player.id,
        "ranked": ranked,
        # Only the leaderboard needs a name.
        "name": _storable(player.name) if ranked else "",
        "username": _storable(player.username) if ranked else "",
        "games": 1,
        "wins": int(won),
        "slaps": len(own),
        "right_slaps": len(right),
        "steals": sum(verdict.outcome is Outcome.STOLE for verdict in own),
        "protections": sum(verdict.outcome is Outcome.PROTECTED for verdict in own),
        "fastest": min(right, default=None),
    }


def _storable(name: str) -> str:
    """PostgreSQL's text cannot hold NUL, and UTF-8 cannot hold half of a surrogate pair."""
    return name.replace("\0", "").encode(errors="replace").decode()
