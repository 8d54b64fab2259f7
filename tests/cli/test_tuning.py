import asyncio
import gc
import sys

import pytest

from bot.cli.tuning import run_tuned


@pytest.mark.parametrize("library", ["uvloop", "asyncio"])
def test_the_loop_is_uvloop_only_where_it_is_installed(library, monkeypatch):
    pytest.importorskip(library)
    if library == "asyncio":
        monkeypatch.setitem(sys.modules, "uvloop", None)
    monkeypatch.setattr(gc, "set_threshold", lambda threshold: None)

    async def main():
        assert type(asyncio.get_running_loop()).__module__.startswith(library)

    run_tuned(main())
