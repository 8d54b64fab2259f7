"""Seeded games with faults and restarts at random: `python -m tests.chaos 1000`."""

import argparse
import asyncio
import logging
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest import mock

from sqlalchemy.exc import OperationalError

from bot.channel import live, writer
from bot.display.message import frame_of
from bot.simulator import Fault, RefusedError
from bot.store import Store
from bot.store import live as live_rows
from bot.table.machine import step
from bot.table.state import Ended
from bot.testing.clock import VirtualTimeLoop
from bot.testing.screen import reaction_for
from tests.cog.club import Club, game_tasks
from tests.cog.table import ana, bo, cy, di
from tests.game.positions import assert_whole
from tests.harness import loopback

STORM_SECONDS = 45
PEOPLE = (ana, bo, cy, "@everyone")
PERMISSIONS = ("view_channel", "send_messages", "attach_files", "add_reactions")
BAD_ANSWERS = (
    Fault(status=429, retry_after=2),
    Fault(status=429, retry_after=4, is_global=True),
    Fault(status=500),
    Fault(status=503),
    Fault(status=400, code=50035),
    Fault(status=401, code=50027),
    Fault(reset=True),
    Fault(reset=True, applied=True),
    Fault(before=4),
    Fault(before=15),
    Fault(after=15),
)


class Witness(logging.Handler):
    """Sees every state of the game, every frame that is sent, and every error."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.table = None
        self.shown = ()
        self.errors = []

    def emit(self, record):
        self.errors.append(self.format(record))

    def step(self, *arguments):
        outcome = step(*arguments)
        self.table = outcome.table
        if self.table.game:
            assert_whole(self.table.game)
        if self.table.history[: len(self.shown)] != self.shown:
            self.errors.append("A shown result was lost")
        return outcome

    def frame_of(self, table, features):
        self.shown = max(self.shown, table.history, key=len)
        return frame_of(table, features)


class Storm:
    """Each public method is one kind of trouble."""

    def __init__(self, table, rng):
        self._table, self._club, self._world, self._rng = table, table.club, table.world, rng

    async def kill(self):
        await self._club.kill()
        await self._start()

    async def restart(self):
        await self._club.stop()
        await self._start()

    async def delete_table(self):
        if screen := self._table.screen:
            self._world.delete_message(self._table.channel, screen.id)

    async def purge(self):
        self._world.purge(self._table.channel)

    async def clear_reactions(self):
        if screen := self._table.screen:
            self._world.clear_reactions(self._table.channel, screen.id)

    async def fill_reactions(self):
        for number in range(20 if self._table.screen else 0):
            emoji = chr(0x1F600 + number)
            self._world.react(
                self._club.person(di), self._table.channel, self._table.screen.id, emoji
            )

    async def take_permission(self):
        permission = self._rng.choice(PERMISSIONS)
        self._world.deny(self._table.channel, permission)
        await asyncio.sleep(self._rng.uniform(1, 10))
        self._world.allow(self._table.channel, permission)

    async def drop_gateway(self):
        how = self._rng.choice(["drop", "reconnect", "invalidate"])
        getattr(self._club.gateway, how)(seconds=self._rng.uniform(0, 5))

    async def repeat_events(self):
        self._club.gateway.repeat(after=self._rng.uniform(0, 4), count=10)

    async def delay_events(self):
        self._club.gateway.delay(self._rng.uniform(0, 5), count=3)

    async def fill_disk(self):
        full = OperationalError("INSERT", None, OSError("database or disk is full"))
        with mock.patch.object(live_rows, "write", side_effect=full):
            await asyncio.sleep(self._rng.uniform(1, 8))
        # A kill before saving has caught up would rightly lose what could not be saved.
        await asyncio.sleep(6)

    async def leave_and_return(self):
        who = self._rng.choice(PEOPLE[1:])
        await self._table.command(who, "leave")
        await asyncio.sleep(self._rng.uniform(0, 4))
        if (screen := self._table.screen) and not screen.is_over:
            await self._table.press(who, "join")

    async def move_table(self):
        await self._table.command(bo, "table")

    async def _start(self):
        fault, self._world.fault = self._world.fault, None
        await self._club.start()
        self._world.fault = fault


KINDS = [name for name in vars(Storm) if not name.startswith("_")]


async def keep_playing(table, rng):
    """Ana is usually right and the others less so; all of them press more than they should."""
    while True:
        await asyncio.sleep(rng.uniform(0.3, 1.2))
        if (screen := table.screen) is None or screen.is_over:
            continue
        who = rng.choice((ana, ana, *table.people))
        if not screen.in_round:
            who, target = screen.flipper if screen.flipper in table.people else who, "flip"
        else:
            target = screen.answer if who == ana or rng.random() < 0.3 else screen.wrong
        user, button = table.club.person(who), "flip" if target == "flip" else f"slap:{target}"
        if reaction_for(target) in screen.reactions and rng.random() < 0.4:
            table.world.react(user, table.channel, screen.id, reaction_for(target))
        else:
            table.world.click(user, table.channel, screen.id, f"monos:{button}")


async def weather(club, witness, rng):
    table = await club.table().deal(*PEOPLE[: rng.randint(1, 4)])
    storm, seen = Storm(table, rng), Counter()

    def bad_answer(request):
        if rng.random() < 0.08:
            seen["bad answer"] += 1
            return rng.choice(BAD_ANSWERS)
        return None

    loop = asyncio.get_running_loop()
    players = asyncio.create_task(keep_playing(table, rng))
    club.world.fault, calm = bad_answer, loop.time() + STORM_SECONDS
    while loop.time() < calm and not isinstance(witness.table.phase, Ended):
        seen[kind := rng.choice(KINDS)] += 1
        with suppress(RefusedError):
            await getattr(storm, kind)()
        await asyncio.sleep(rng.uniform(0, 8))
    club.world.fault = None
    club.gateway.behave()
    for _ in range(1500):
        if isinstance(witness.table.phase, Ended) or not game_tasks():
            break
        await asyncio.sleep(1)
    players.cancel()
    with suppress(asyncio.CancelledError):
        await players
    await asyncio.sleep(120)
    return table, seen


async def check(club, witness, rng):
    table, seen = await weather(club, witness, rng)
    last = witness.table
    assert witness.errors == [], witness.errors
    assert isinstance(last.phase, Ended), "The game was lost"
    assert game_tasks() == [], "A task was left"
    assert await club.saved_games() == [], "A row was left"
    if last.phase.ending == "won":
        assert table.screen is None or table.screen.champion, "The win was not shown"
        stats = await table.command(ana, "stats")
        assert "1 game" in stats.reply["content"], "The win was not recorded"
    await table.open(di)
    return seen + Counter({f"ended: {last.phase.ending}": 1, "rounds": len(last.history)})


async def play(seed, folder, *, saving=True):
    """Play one game, and count what happened in it. Raises `AssertionError` if anything broke."""
    club, witness = Club(folder, seed=seed), Witness()
    with ExitStack() as patches:
        patches.enter_context(mock.patch.object(live, "step", witness.step))
        patches.enter_context(mock.patch.object(writer, "frame_of", witness.frame_of))
        if not saving:
            patches.enter_context(mock.patch.object(Store, "save", lambda store, _: store.drop(0)))
        logging.getLogger("bot").addHandler(witness)
        patches.callback(logging.getLogger("bot").removeHandler, witness)
        await club.start()
        try:
            return await check(club, witness, Random(seed))
        finally:
            await club.stop()


def _run(seed, saving):
    loopback.install()
    logging.getLogger().addHandler(logging.NullHandler())
    with TemporaryDirectory() as folder, asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        try:
            return runner.run(play(seed, Path(folder), saving=saving))
        except Exception as error:
            print(f"seed {seed}: {error!r}", flush=True)
            return Counter(failed=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--no-saving", action="store_true", help="to see the checks fail")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    with ProcessPoolExecutor() as pool:
        totals = sum(pool.map(partial(_run, saving=not options.no_saving), seeds), Counter())
    for name, count in sorted(totals.items()):
        print(f"{count:7} {name}")
    print(f"{options.games - totals['failed']} passed, {totals['failed']} failed")
    return bool(totals["failed"])


if __name__ == "__main__":
    sys.exit(main())
