"""`bot.cog`, version 0.1's name for the extension. It also reads the settings without `MONOS_`.

This folder has no `__init__.py`, so it joins a host's own `bot` folder or gives way to it.
"""

import sys
from importlib import import_module

from discord.ext import commands

from ._find_monos import import_monos

_PACKAGE = import_monos()
Monos = import_module(f"{_PACKAGE}.cog").Monos
_load_settings = import_module(f"{_PACKAGE}.settings").load_cog_settings
_hosts: set[commands.Bot] = set()


async def setup(bot: commands.Bot) -> None:
    settings = _load_settings(unprefixed=True)
    await bot.add_cog(
        Monos(bot, database_url=settings.database_url, max_tables=settings.max_tables)
    )
    _hosts.add(bot)


async def teardown(bot: commands.Bot) -> None:
    """discord.py removes only what lies under the extension's name, and Monos lies elsewhere."""
    # This is called after a failed `setup` too, when a cog of that name is somebody else's.
    if bot in _hosts:
        _hosts.remove(bot)
        await bot.remove_cog(Monos.__cog_name__)
        for name in [name for name in sys.modules if name.partition(".")[0] == _PACKAGE]:
            del sys.modules[name]
