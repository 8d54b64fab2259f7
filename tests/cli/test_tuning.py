import asyncio
import gc
import sys

import discord
import pytest
from discord.ext import commands

from bot.cli.tuning import run_tuned, skip_parsing_messages
from bot.display.components import ids_on
from tests.cog.server import INTENTS, CogServer
from tests.cog.table import ana, bo, cy


@pytest.mark.parametrize("library", ["uvloop", "asyncio"])
def test_the_loop_is_uvloop_only_where_it_is_installed(library, monkeypatch):
    pytest.importorskip(library)
    if library == "asyncio":
        monkeypatch.setitem(sys.modules, "uvloop", None)
    monkeypatch.setattr(gc, "set_threshold", lambda threshold: None)

    async def main():
        assert type(asyncio.get_running_loop()).__module__.startswith(library)

    run_tuned(main())


@pytest.mark.virtual_time
async def test_a_press_in_play_keeps_only_its_own_button_and_other_presses_keep_all(tmp_path):
    bot, seen = commands.Bot(commands.when_mentioned, intents=INTENTS), {}
    skip_parsing_messages(bot)

    @bot.listen()
    async def on_interaction(press):
        if press.type is discord.InteractionType.component:
            seen[press.data["custom_id"]] = ids_on(press.message)

    server = CogServer(tmp_path)
    await server.start(bot)
    try:
        table = await server.table().deal(ana, bo, cy)
        await table.flip()
        await table.click(bo, "pile")
    finally:
        await server.stop()
    assert (seen["monos:flip"], seen["monos:slap:pile"]) == ({"monos:flip"}, {"monos:slap:pile"})
    assert {"monos:join", "monos:deal"} <= seen["monos:deal"]
