import asyncio
import signal
import socket
import sys
from pathlib import Path

import aiohttp
import psutil
import pytest
from yarl import URL

from bot.exits import ExitCode
from tests.demo.process import running_demo, start, wait_for_the_lobby
from tests.harness.process import PATIENCE


async def test_the_bot_sees_no_real_setting_and_leaves_even_if_the_demo_is_killed(tmp_path):
    real = {
        "DISCORD_TOKEN": "the-real-token",
        "DATABASE_URL": f"sqlite:///{tmp_path / 'the-real.db'}",
        "HTTPS_PROXY": "http://127.0.0.1:1/the-real-proxy",
    }
    (tmp_path / ".env").write_text("SHARD_COUNT=a value that would stop the bot")
    async with running_demo(tmp_path, **real) as demo:
        await wait_for_the_lobby(demo)
        environment, folder = demo.bot.environ(), Path(demo.bot.cwd())
        assert not [value for value in environment.values() if "the-real" in value]
        urls = environment["DISCORD_API_URL"], environment["DISCORD_GATEWAY_URL"]
        assert {URL(url).host for url in urls} == {"127.0.0.1"}
        assert list(tmp_path.glob("monos-demo-*/monos.db")) == [folder / "monos.db"]
        sockets = psutil.Process(demo.process.pid).net_connections() + demo.bot.net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}

        demo.process.kill()
        await demo.ended()
    assert not (tmp_path / "the-real.db").exists()
    # Windows lets no process remove the folder that it runs in.
    assert sys.platform == "win32" or not list(tmp_path.glob("monos-demo-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals to send")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGHUP", -1)])
async def test_a_signal_stops_the_demo_quietly_and_leaves_nothing_behind(tmp_path, name, code):
    async with running_demo(tmp_path) as demo:
        assert len(list(tmp_path.glob("monos-demo-*"))) == 1
        demo.process.send_signal(signal.Signals[name])
        assert await demo.ended() == (code, "")
    assert not list(tmp_path.glob("monos-demo-*"))


async def test_a_bot_that_dies_is_reported_in_the_terminal_and_on_the_page(tmp_path):
    async with running_demo(tmp_path) as demo, aiohttp.ClientSession() as http:
        demo.bot.kill()
        assert b"The bot stopped" in await asyncio.wait_for(
            demo.process.stderr.readline(), PATIENCE
        )
        tab = await http.ws_connect(f"{demo.url}socket", origin=demo.url.rstrip("/"))
        assert (await tab.receive_json())["status"] == "stopped"
        demo.process.terminate()
        assert (await demo.ended())[0] == ExitCode.CRASHED


async def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = await start(tmp_path, "--port", str(port))
        _, errors = await process.communicate()
    assert process.returncode == ExitCode.SETTINGS
    [line] = errors.decode().splitlines()
    assert line.startswith(f"Port {port} is already in use.")
