"""Overhead: the CPU of `monos run` against a bare discord.py client's, on the same traffic.

Each run of Monos is recorded, and then replayed to the bare client: the same commands and clicks
at the same moments, answered with the same text and buttons and pictures of the same sizes.
"""

import asyncio
import pickle
from collections import Counter, defaultdict
from statistics import median
from typing import NamedTuple

from tests.bench import bare, crowd, load
from tests.bench.figures import aim, line, per
from tests.bench.players import STALL
from tests.bench.rig import Usage, rig

SECONDS, REPEATS = 32, 3


class Pair(NamedTuple):
    monos: load.Run
    bare: Usage

    @property
    def ratio(self):
        return per(self.monos.usage.bot_cpu, self.bare.bot_cpu)


class RecordedStep(NamedTuple):
    """An interaction, and the frames that came before its channel's next, each with its delay."""

    time: float
    user: int
    custom_id: str | None
    frames: list


class Recording:
    def __init__(self, world):
        self.steps = defaultdict(list)
        self.stop = world.subscribe(self._hear)
        self._world = world
        self._attachments = set()
        self._pictures = {}

    def save(self, file):
        script = {
            channel: tuple(tuple(step.frames) for step in steps)
            for channel, steps in self.steps.items()
        }
        file.write_bytes(pickle.dumps((self._pictures, script)))

    def _hear(self, event):
        data, now = event.data, self._world.now()
        if event.name == "INTERACTION_CREATE":
            user, custom_id = int(data["member"]["user"]["id"]), data["data"].get("custom_id")
            self.steps[int(data["channel_id"])].append(RecordedStep(now, user, custom_id, []))
        elif event.name in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and event.viewer is None:
            step = self.steps[int(data["channel_id"])][-1]
            parts = tuple(bare.outline(each, self._upload_of) for each in data["components"])
            step.frames.append((now - step.time, parts))

    def _upload_of(self, media):
        """One picture stands for all those of its size in kilobytes."""
        if media["attachment_id"] in self._attachments:
            return None
        self._attachments.add(media["attachment_id"])
        picture = self._world.file(media["url"])
        self._pictures[len(picture) // 1000] = picture
        return len(picture) // 1000


def report(tiny, *, seconds=SECONDS, tables=load.TABLES, repeats=REPEATS):
    timetable = crowd.Timetable(seconds)
    if tiny:
        timetable, tables, repeats = crowd.ONE_ROUND, 2, 1
    pairs = [asyncio.run(measure(tables, timetable)) for _ in range(repeats)]
    lines = [f"{tables} tables by buttons for {timetable.seconds:.0f} s, by turns"]
    for number, (monos, usage) in enumerate(pairs, 1):
        for name, used in (("Monos", monos.usage), ("bare client", usage)):
            cpu, counts = per(1000 * used.bot_cpu, monos.tally.rounds), _counts(used)
            figure = (
                f"{cpu:.1f} ms of CPU a round; {counts['POST']} answers, {counts['PATCH']} edits, "
                f"{used.uploaded_bytes / 1e6:.1f} MB"
            )
            lines.append(line(f"{name}, run {number}", figure))
    ratios = sorted(pair.ratio for pair in pairs)
    figure = f"{median(ratios):.2f}× (from {ratios[0]:.2f} to {ratios[-1]:.2f})"
    unlike = sum(_counts(pair.monos.usage) != _counts(pair.bare) for pair in pairs)
    return [
        *lines,
        aim("CPU against the bare client", figure, "2.5× or less", median(ratios) <= 2.5),
        aim("pairs whose requests differ", str(unlike), "0", unlike == 0),
        *load.faults(*(pair.monos.tally for pair in pairs)),
    ]


async def measure(tables, timetable):
    async with rig() as bench:
        parties = crowd.seat(bench.world, tables)
        recording = Recording(bench.world)
        monos = await load.drive(bench, parties, timetable)
        recording.stop()
        script = bench.folder / "script.pickle"
        recording.save(script)
        async with bench.metered((bare.__name__, str(script))) as (bot, usage):
            shift = bench.world.now() - min(steps[0].time for steps in recording.steps.values())
            replays = (_replay(party, recording.steps[party.channel], shift) for party in parties)
            await bot.until(asyncio.gather(*replays), monos.usage.seconds + 2 * STALL)
    return Pair(monos, usage)


async def _replay(party, steps, shift):
    names = {party.user_id(name): name for name in party.names}
    # Each command is answered with a new message, and every other frame is an edit.
    edits = party.edits + sum(len(step.frames) - (step.custom_id is None) for step in steps)
    for step in steps:
        await asyncio.sleep(step.time + shift - party.world.now())
        if step.custom_id:
            party.send_press(names[step.user], step.custom_id.removeprefix("monos:"))
        else:
            await party.command(names[step.user], "start", reactions=False)
    await party.until(lambda _: party.edits >= edits)


def _counts(usage):
    return Counter(entry.method for entry in usage.requests)
