"""Writes a database for later versions to open: `python -m tests.store.make_fixture NEW_FILE`.

Make one for each new revision or format, and never remake an old one.
"""

import asyncio
import sys

from bot.store import Store
from bot.table import events
from tests.store.games import ANA, BO, CY, OTHER_GUILD, Play, lobby, won


async def make(path):
    between = Play(2, ANA, BO).deal().apply(events.GiveHeadStart(ANA.id, BO.id, 50))
    between.round((ANA, 500, False), (BO, 700)).apply(events.Leave(BO.id))
    in_round = Play(3, ANA, BO).deal().flip().slap(BO, 640).apply(events.Join(CY))
    paused = Play(4, CY, guild=OTHER_GUILD).deal().flip().apply(events.Restarted())
    finished = [
        won(5, BO, ANA),
        Play(6, ANA, BO, CY).deal().finish_at_random().saved,
        won(7, ANA, time=450),
    ]
    store = await Store.open(f"sqlite:///{path}")
    for game in (lobby(1, ANA, BO), between.saved, in_round.saved, paused.saved, *finished):
        store.save(game)
    await asyncio.gather(*(store.drop(game.place.game_id) for game in finished))
    await store.close()


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
