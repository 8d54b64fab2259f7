"""A database from the first version must always open. If this fails, a migration is missing."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.game.cards import CARDS, Card, Colour, Pose
from bot.store import Location, SavedGame, Standing, Stats, formats
from bot.table.state import (
    Between,
    Lobby,
    Opening,
    Outcome,
    Paused,
    Plan,
    Round,
    Slap,
    SlapKind,
)
from tests.store.games import ANA, BO, BOT, CY, GUILD, OTHER_GUILD


@pytest.fixture
async def store(path, sqlite_url, open_store):
    shutil.copy(Path(__file__).parent / "fixtures" / "0001.db", path)
    return await open_store(sqlite_url)


@pytest.fixture
async def tables(store):
    return {game.place.game_id: game.table for game in await store.live_games()}


def names(table):
    return [seat.player.name for seat in table.seats]


async def test_every_game_is_where_it_was(store):
    assert [game.place for game in await store.live_games()] == [
        Location(game_id, BOT, guild, channel_id=5, message_id=6, reactions={"pile": 6})
        for game_id, guild in [(1, GUILD), (2, GUILD), (3, GUILD), (4, OTHER_GUILD)]
    ]


async def test_the_lobby_has_its_people(tables):
    assert (tables[1].phase, tables[1].host) == (Lobby(0.0), ANA.id)
    assert [seat.player for seat in tables[1].seats] == [ANA, BO]


async def test_the_game_between_rounds_has_its_cards_and_its_last_result(tables):
    table = tables[2]
    assert (table.phase, table.turn) == (Between(31.35), 2)
    assert (names(table), table.seats[1].left_by) == (["Ana María", "Kiki", "Coco"], BO.id)
    assert [[f"{c.colour} {c.pose}" for c in cards] for cards in table.dealt_game.tableaux] == [
        ["pink cheering"],
        ["pink hanging", "blue handstand", "green sleeping", "sky cheering"],
        ["yellow running", "sky hanging", "sky running"],
    ]
    assert table.dealt_game.labels["A"] == Card(Pose.CHEERING, Colour.SKY)
    (result,) = table.history
    assert [(v.player, v.time, v.outcome, v.lost, v.head_start) for v in result.verdicts] == [
        (ANA, 500, Outcome.WRONG, Card(Pose.SLEEPING, Colour.BLUE), 0),
        (BO, 700, Outcome.STOLE, None, 50),
    ]


async def test_the_open_round_has_its_question_its_slap_and_its_late_comer(tables):
    table = tables[3]
    assert (table.dealt_game.pile[0].colour, table.dealt_game.grey_pose) == (
        Colour.BLUE,
        Pose.SLEEPING,
    )
    assert table.phase == Round(
        flipped_itself=True,
        present=frozenset({1}),
        head_starts=(0, 0, 0),
        plans=(Plan(4531, 2, "B"),),
        slaps=(Slap(1, "B", SlapKind.CLICK, 4.64, 4640),),
        opening=Opening(4.0, 4000),
        closes=pytest.approx(5.24),
    )
    assert table.waiting == (CY,)


async def test_the_paused_game_has_its_void_round(tables):
    assert (tables[4].phase, names(tables[4])) == (Paused(4.0), ["Cyrus", "Coco", "Kiki"])
    assert [result.void for result in tables[4].history] == [True]


async def test_each_dealt_game_has_all_its_cards_and_letters(tables):
    for game in (tables[game_id].dealt_game for game_id in (2, 3, 4)):
        assert sorted(game.pile + game.grey_stack + game.face_up) == sorted(CARDS)
        assert "".join(game.labels) == "ABCDEFGHI"


async def test_no_field_of_a_saved_state_is_lost_on_the_way_in(store, path):
    """A field that was renamed, and has a default, would otherwise be dropped in silence."""

    def holds(new, old):
        if isinstance(old, dict):
            return all(key in new and holds(new[key], old[key]) for key in old)
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == old

    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT format, state FROM monos_live_games ORDER BY game_id").fetchall()
    for game, (version, state) in zip(await store.live_games(), rows, strict=True):
        assert holds(
            json.loads(TypeAdapter(SavedGame).dump_json(game)),
            formats.upgrade(version, json.loads(state)),
        )


async def test_the_records_are_whole(store, path):
    assert await store.stats(GUILD, ANA.id) == Stats(
        games=3, wins=1, slaps=20, right=20, steals=3, protections=4, median=600, fastest=450
    )
    assert await store.top(GUILD) == [
        Standing(1, CY.id, "Cyrus", "cy_rus", 1, 1, 10, 9, 575),
        Standing(2, BO.id, "Bo 🐒", "bo_bandit", 1, 2, 15, 13, 500),
        Standing(3, ANA.id, "Ana María", "ana_maria", 0, 2, 15, 15, 463),
    ]
    with closing(sqlite3.connect(path)) as db:
        for table, rows in {"games": 3, "players": 6, "rounds": 20, "slaps": 45}.items():
            assert db.execute(f"SELECT count(*) FROM monos_{table}").fetchone() == (rows,)
