"""Writes a database for later versions to open: `python -m tests.store.make_fixture NEW_FILE`.

Make one for each new revision or format, and never remake an old one.
"""

import asyncio
import sys
from dataclasses import replace

from bot.game.cards import Deck
from bot.store import SavedGame, Store
from bot.table import events
from bot.table.state import Level, Options
from tests.store.games import ANA, BO, CY, OTHER_GUILD, Play, play_daily, won


def live_games():
    options = Options(Deck.SHUFFLED, Level.HARD, reactions=False, language="es", even=True)
    lobby = Play(1, ANA, BO).apply(events.SetOptions(ANA.id, options))
    between = Play(2, ANA, BO).deal().apply(events.GiveHeadStart(ANA.id, BO.id, 50))
    between.round((ANA, 500, False), (BO, 700)).round((ANA, 600)).apply(events.Leave(BO.id))
    in_round = Play(3, ANA, BO).deal().flip().slap(BO, 640).apply(events.Join(CY))
    paused = Play(4, CY, guild=OTHER_GUILD).deal().flip().apply(events.Restarted())
    reposting = replace(paused.place, leftovers=(7,), may_have_newer=True, bot_is_member=False)
    paused = SavedGame(reposting, paused.table)
    return [lobby.saved, between.saved, in_round.saved, paused, won(5, BO, ANA)]


async def make(path):
    store = await Store.open(f"sqlite:///{path}")
    for game in live_games():
        await store.save(game)
    for game in (Play(6, ANA, BO, CY).deal().finish_at_random().saved, won(7, ANA, time=450)):
        await asyncio.gather(store.save(game), store.drop(game.place.game_id))
    for day in (20_000, 20_001):
        await play_daily(store, ANA, day=day)
    await play_daily(store, BO, day=20_001, flips=3)
    await store.close()


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
