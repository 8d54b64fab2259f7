import asyncio
import threading
from dataclasses import replace

import pytest

from bot.store import Store, StoreError, live, writer
from bot.table import events
from bot.table.state import Player
from tests.store.games import ANA, BO, CY, GUILD, Play, lobby, won


async def test_a_game_in_any_phase_comes_back_after_a_restart(url, store, open_store):
    games = [
        lobby(1, ANA, BO),
        Play(2, ANA, BO).deal().round((ANA, 500, False), (BO, 700)).saved,
        Play(3, ANA, BO).deal().flip().slap(BO, 640).apply(events.Join(CY)).saved,
        Play(4, ANA, BO).deal().apply(events.Restarted()).saved,
        won(5, ANA, BO),
    ]
    for game in games:
        store.save(game)
    await store.close()
    assert await (await open_store(url)).live_games() == games


async def test_the_newest_state_wins_and_answers_for_those_before_it(store):
    play = Play(1, ANA)
    first = store.save(play.saved)
    store.save(play.deal().saved)
    await first
    assert await store.live_games() == [play.saved]


async def test_a_save_made_during_a_write_waits_for_its_own_commit(store, monkeypatch):
    play, later, write = Play(1, ANA), [], live.write

    def write_while_the_game_moves_on(connection, rows):
        if not later:
            later.append(store.save(play.deal().saved))
        write(connection, rows)

    monkeypatch.setattr(live, "write", write_while_the_game_moves_on)
    await store.save(play.saved)
    assert not later[0].done()
    await later[0]
    assert await store.live_games() == [play.saved]


async def test_all_that_is_pending_goes_in_one_write(store, monkeypatch):
    batches, write = [], live.write
    monkeypatch.setattr(
        live, "write", lambda db, rows: (batches.append(len(rows)), write(db, rows))
    )
    await asyncio.gather(*(store.save(lobby(number)) for number in range(200)))
    assert batches == [200]


async def test_a_backlog_of_wins_is_written_in_parts_and_holds_up_no_game(store, monkeypatch):
    monkeypatch.setattr(writer, "MOST_RECORDS", 2)
    wins = [store.save(won(number, ANA, BO)) for number in range(5)]
    await store.save(lobby(9))
    assert [win.done() for win in wins] == [True, True, False, False, False]
    await asyncio.gather(*wins)
    assert (await store.stats(GUILD, ANA.id)).wins == 5


async def test_a_save_is_written_though_its_future_is_cancelled(store):
    store.save(lobby(1)).cancel()
    await store.save(lobby(2))
    assert await store.live_games() == [lobby(1), lobby(2)]


async def test_dropping_a_game_spares_the_next_one_in_its_channel(store):
    await store.save(lobby(1))
    store.save(lobby(2))
    await store.drop(1)
    assert await store.live_games() == [lobby(2)]


async def test_a_win_that_is_dropped_before_it_is_written_still_goes_on_record(store):
    store.save(won(1, ANA, BO))
    await store.drop(1)
    assert await store.live_games() == []
    assert (await store.stats(GUILD, ANA.id)).wins == 1


@pytest.mark.parametrize(
    ("name", "in_game", "on_leaderboard"),
    [
        ("a\0b", "a\0b", "ab"),
        ("a\ud83d🐒", "a?🐒", "a?🐒"),
        ("'); DROP TABLE monos_games; --", *["'); DROP TABLE monos_games; --"] * 2),
    ],
    ids=["nul", "half a surrogate pair", "sql"],
)
async def test_any_name_can_be_saved(store, name, in_game, on_leaderboard):
    await store.save(won(1, Player(7, name), BO))
    assert await store.live_games() == [won(1, Player(7, in_game), BO)]
    assert (await store.top(GUILD))[0].name == on_leaderboard


async def test_a_game_that_can_never_be_written_blocks_no_other(store, caplog):
    too_big = lobby(2**70)
    for _ in range(2):
        futures = [store.save(game) for game in (lobby(1), too_big, lobby(3))]
        await asyncio.wait(futures)
        assert [future.cancelled() for future in futures] == [False, True, False]
    assert await store.live_games() == [lobby(1), lobby(3)]
    assert caplog.text.count("cannot be saved") == 1


async def test_a_record_that_can_never_be_written_leaves_no_live_row_behind(store):
    await store.save(lobby(1))
    store.save(won(1, Player(2**70, "Too big"), BO))
    await store.drop(1)
    assert await store.live_games() == []
    assert await store.stats(GUILD, BO.id) is None


async def test_a_state_that_is_not_valid_blocks_no_other(store):
    store.save(replace(lobby(1), table=replace(lobby(1).table, options=object())))
    await store.save(lobby(2))
    assert await store.live_games() == [lobby(2)]


@pytest.mark.parametrize(
    "damage", ["state = 'not json'", "state = '{\"place\": 1}'", "format = 99", "format = 0"]
)
async def test_an_unreadable_game_is_logged_once_and_left_alone(store, sql, caplog, damage):
    await asyncio.gather(store.save(lobby(1)), store.save(lobby(2)))
    sql(f"UPDATE monos_live_games SET {damage} WHERE game_id = 1")
    before = sql("SELECT * FROM monos_live_games ORDER BY game_id")
    assert await store.live_games() == await store.live_games() == [lobby(2)]
    assert caplog.text.count("Skipping game 1 ") == 1
    assert sql("SELECT * FROM monos_live_games ORDER BY game_id") == before


async def test_closing_leaves_no_task_or_thread(url, open_store):
    tasks, threads = asyncio.all_tasks(), set(threading.enumerate())
    store = await open_store(url)
    await asyncio.gather(store.save(lobby(1)), store.top(GUILD), store.live_games())
    await store.close()
    assert asyncio.all_tasks() == tasks
    # Looking up a host name is the loop's own business.
    assert {t for t in threading.enumerate() if not t.name.startswith("asyncio")} <= threads


async def test_a_closed_store_takes_nothing_more(store):
    await store.close()
    assert store.save(lobby(1)).cancelled()
    with pytest.raises(StoreError, match="closed"):
        await store.top(GUILD)


@pytest.mark.virtual_time
async def test_a_healthy_store_never_waits_on_a_timer(sqlite_url):
    store = await Store.open(sqlite_url)
    await store.save(won(1, ANA, BO))
    await store.forget(ANA.id)
    store.drop(1)
    await store.close()
    assert asyncio.get_running_loop().time() == 0
