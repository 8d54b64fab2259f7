"""Many games, one after another, through the real client and cog on the virtual clock.

The bot shares this process with the simulator, so its memory is told apart by reachability.
"""

import asyncio
import gc
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import FunctionType, ModuleType
from typing import NamedTuple

import psutil

from bot.cli.connection.client import Client
from bot.settings import Settings
from bot.testing.clock import VirtualTimeLoop, settle
from tests.bench.crowd import new_names
from tests.bench.players import CountedPlayers
from tests.cog.server import CogServer
from tests.harness import loopback

_SHARED = (type, ModuleType, FunctionType, asyncio.AbstractEventLoop, asyncio.Future)


class Checkpoint(NamedTuple):
    games: int
    cpu_ms_a_round: float
    """Since the last checkpoint, for the bot and the simulator together."""
    bot_bytes: int
    simulator_bytes: int
    resident_bytes: int
    tasks: int


def measure(games, checkpoints):
    """To be called in a new process, so that nothing else is in its memory."""
    loopback.install()
    with (
        TemporaryDirectory(prefix="monos-bench-") as folder,
        asyncio.Runner(loop_factory=VirtualTimeLoop) as runner,
    ):
        return runner.run(_play(Path(folder), games, checkpoints))


async def _play(folder, games, checkpoints):
    server, rng, results, played = CogServer(folder), Random(0), [], 0
    server.world.log = None
    await server.start(Client(Settings()))
    try:
        for checkpoint in range(1, checkpoints + 1):
            began, rounds = time.process_time(), 0
            while played < games * checkpoint // checkpoints:
                rounds += await _play_one(server.world, server.guild, new_names(rng))
                played += 1
            cpu = 1000 * (time.process_time() - began) / rounds
            await settle()
            resident = psutil.Process().memory_info().rss
            weights = weigh(server.world, server.gateway)
            results.append(Checkpoint(played, cpu, *weights, resident, len(asyncio.all_tasks())))
            print(f"[{played} of {games} games played]", file=sys.stderr, flush=True)
    finally:
        await server.stop()
    return results


async def _play_one(world, guild, names):
    """The shortest game, of new people in a new channel, so that whatever is kept of them shows."""
    party, rounds = CountedPlayers(world, names, guild=guild), 0
    await party.start_game()
    while not party.screen.is_over:
        await party.round_to(names[0], at=0.6)
        rounds += 1
    await asyncio.sleep(1)
    world.delete_channel(party.channel)
    return rounds


def weigh(*simulator):
    """The bytes of all Python objects: those that the simulator cannot reach, and those it can."""
    gc.collect()
    everything, seen = gc.get_objects(), set()
    theirs = _reachable_bytes(list(simulator), seen, stop_at=_SHARED)
    return _reachable_bytes(everything, seen), theirs


def _reachable_bytes(waiting, seen, stop_at=()):
    total = 0
    seen.update((id(seen), id(waiting)))
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not issubclass(type(thing), stop_at):
            seen.add(id(thing))
            total += sys.getsizeof(thing, 0)
            waiting += gc.get_referents(thing)
            if type(thing) is dict:
                waiting += thing  # The collector skips keys that are all strings.
    return total
