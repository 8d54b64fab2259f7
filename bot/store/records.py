"""Writes the record of a game that was won, and adds it to each player's figures."""

from collections import Counter
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, case, insert
from sqlalchemy import Table as SqlTable

from ..game.rules import champion
from ..table.seating import FORGOTTEN
from ..table.state import WINNING, Ended, Ending, Outcome, Player, Table, Verdict
from . import models
from .models import upsert
from .saved import SavedGame

Rows = dict[SqlTable, list[dict[str, Any]]]

_RIGHT = (*WINNING, Outcome.BEATEN)
_SUMS = ("games", "wins", "slaps", "right_slaps", "steals", "protections")


def is_won(game: SavedGame) -> bool:
    return game.table.phase == Ended(Ending.WON)


def rows(game: SavedGame) -> Rows:
    """What the game adds to each table."""
    place, table = game.place, game.table
    counted = [
        verdict
        for result in table.history
        for verdict in result.verdicts
        if verdict.outcome is not Outcome.FALSE_START
    ]
    everyone = [*(verdict.player for verdict in counted), *(seat.player for seat in table.seats)]
    people = {player.id: player for player in everyone if player.id is not None}
    # Someone who asked to be forgotten was still an opponent.
    ranked = len(people) + (FORGOTTEN in everyone) >= 2
    seat = champion(table.dealt_game)
    winner = None if seat is None else table.seats[seat].player.id
    in_game, in_guild = {"game_id": place.game_id}, {"guild_id": place.guild_id}
    times = Counter((v.player.id, v.time) for v in counted if v.outcome in _RIGHT)
    return {
        models.games: [in_game | in_guild | _game(table, ranked)],
        models.guilds: [in_guild | {"bot_id": place.bot_id}],
        models.players: [in_game | {"user_id": user, "won": user == winner} for user in people],
        models.rounds: [in_game | row for row in _rounds(table)],
        models.slaps: [in_game | row for row in _slaps(table)],
        models.totals: [
            in_guild | _totals(player, counted, won=user == winner, ranked=ranked)
            for user, player in people.items()
        ],
        models.times: [
            in_guild | {"user_id": user, "time": time, "right_slaps": count}
            for (user, time), count in times.items()
            if user is not None
        ],
    }


def write(connection: Connection, record: Rows) -> None:
    """Does nothing if the game is already on record."""
    statements = _statements(connection.dialect.name)
    for table, statement in statements.items():
        if record[table]:
            written = connection.execute(statement, record[table])
            if table is models.games and not written.rowcount:
                return


@cache
def _statements(dialect: str) -> dict[SqlTable, Insert]:
    return {
        models.games: upsert(dialect, models.games).on_conflict_do_nothing(),
        models.guilds: upsert(dialect, models.guilds).on_conflict_do_nothing(),
        models.players: insert(models.players),
        models.rounds: insert(models.rounds),
        models.slaps: insert(models.slaps),
        models.totals: _add_to_totals(dialect),
        models.times: _add_to_times(dialect),
    }


def _add_to_totals(dialect: str) -> Insert:
    statement = upsert(dialect, models.totals)
    old, new = models.totals.c, statement.excluded
    is_faster = old.fastest.is_(None) | (new.fastest < old.fastest)
    return statement.on_conflict_do_update(
        index_elements=models.totals.primary_key,
        set_={
            "name": new.name,
            "username": new.username,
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


def _slaps(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "round": number,
            "position": position,
            "seat": verdict.seat,
            "user_id": verdict.player.id,
            "target": verdict.target,
            "time": verdict.time,
            "kind": verdict.kind.value,
            "outcome": verdict.outcome.value,
        }
        for number, result in enumerate(table.history, 1)
        for position, verdict in enumerate(result.verdicts, 1)
    ]


def _totals(player: Player, counted: list[Verdict], *, won: bool, ranked: bool) -> dict[str, Any]:
    own = [verdict for verdict in counted if verdict.player.id == player.id]
    right = [verdict.time for verdict in own if verdict.outcome in _RIGHT]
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
