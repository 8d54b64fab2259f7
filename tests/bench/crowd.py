"""The load generator: tables that play to a timetable, and check what they are shown."""

import asyncio
import re
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

from bot.table.rounds import WINDOW

PERIOD = 4.0
"""From one round to the next, and from `/monos start` to the first."""
SLAPS_SPREAD = 0.4
LONGEST_DELAY = 0.1
MISTAKES = 0.1

_SYLLABLES = [first + last for first in "bcdfglmnprstvz" for last in "aeiou"]
_PHOTO_FINISH = re.compile(r"[✓✗] (\w+) ≈([\d.]+) s")


class Timetable(NamedTuple):
    """The tables start evenly over `ramp`, and then each has `seconds` for its rounds."""

    seconds: float
    ramp: float = PERIOD
    first_slap: float = 0.7


# On a crowded machine a prompt reaction could pass for a false start.
ONE_ROUND = Timetable(PERIOD, ramp=0, first_slap=2.0)


class Slap(NamedTuple):
    who: str
    target: str
    rank: float
    """A click's stamp. Reactions have none, and count in the gateway's order."""
    sent: float


@dataclass
class Tally:
    """What the tables saw. Times are in seconds."""

    rounds_due: int = 0
    rounds_in_time: int = 0
    rounds: int = 0
    edits: int = 0
    games: int = 0
    voids: int = 0
    overtaken: int = 0
    """Rounds in which the first right click to arrive was not the first by its stamp."""
    without_reactions: int = 0
    wrong: list = field(default_factory=list)
    stuck: list = field(default_factory=list)
    result_delays: list = field(default_factory=list)
    reaction_errors: list = field(default_factory=list)


def new_names(rng):
    """Four that differ, as every table's will from every other's, all but certainly."""
    return [
        "".join(rng.choices(_SYLLABLES, k=rng.randint(2, 5))).title() + ending for ending in "lnrs"
    ]


def seat(venue, tables, *, reactions=False):
    """That many parties, each in a server of its own."""
    rng = Random(0)
    return [venue.party(names=new_names(rng), reactions=reactions) for _ in range(tables)]


async def play(parties, timetable):
    tally, now = Tally(), parties[0].world.now()
    tables = [_Table(party, timetable, tally, Random(n)) for n, party in enumerate(parties)]
    starts = (now + timetable.ramp * number / len(tables) for number in range(len(tables)))
    await asyncio.gather(*(t.play(at) for t, at in zip(tables, starts, strict=True)))
    return tally


def fair_counts(question, slaps):
    """How many cards each player may hold after these slaps. Only a tie allows several answers."""
    orders = (o for o in permutations(slaps) if all(a.rank <= b.rank for a, b in pairwise(o)))
    return [_counts_after(question, order) for order in orders]


def _counts_after(question, slaps):
    answer = question.answer
    counts = {slap.who: len(question.holdings[slap.who]) for slap in slaps}
    early = []
    for slap in slaps:
        if slap.target == answer:
            counts[slap.who] += 1
            for owner in counts:
                counts[owner] -= owner != slap.who and answer in question.holdings[owner]
            break
        early.append(slap.who)
    return {who: max(0, count - (who in early)) for who, count in counts.items()}


class _Table:
    def __init__(self, party, timetable, tally, rng):
        self._timetable = timetable
        self._party = party
        self._tally = tally
        self._rng = rng
        self._now = party.world.now

    async def play(self, starts):
        """A table that falls behind its timetable flips as soon as it may, and so can catch up."""
        party, tally = self._party, self._tally
        rounds = max(1, round(self._timetable.seconds / PERIOD))
        ends = starts + PERIOD * (1 + rounds)
        tally.rounds_due += rounds
        await self._wait_until(starts)
        try:
            for number in range(1, rounds + 1):
                if party.screen is None or party.screen.is_over:
                    await party.deal()
                    tally.games += 1
                await self._wait_until(starts + PERIOD * number)
                if await self._round() and party.shown_at <= ends:
                    tally.rounds_in_time += 1
                if self._now() > ends:
                    break
        except TimeoutError as error:
            tally.stuck.append(str(error))

    async def _round(self):
        """Whether it came to a verdict."""
        party, tally = self._party, self._tally
        edits = party.edits
        question, flipped = await party.flip(), party.shown_at
        by_reaction = party.reactions and all(map(party.can_tap, ("pile", *question.cards)))
        tally.without_reactions += party.reactions and not by_reaction
        slaps = await self._slap(question, flipped, by_reaction)
        result = await party.until(lambda screen: not screen.in_round)
        tally.rounds += 1
        tally.edits += party.edits - edits
        if "is void" in result.text:
            tally.voids += 1
            return False

        counts = {who: len(result.holdings[who]) for who in party.people}
        if counts not in fair_counts(question, slaps):
            tally.wrong.append(f"{question.alt} {slaps} {result.text}")
        right = [slap for slap in slaps if slap.target == question.answer]
        tally.overtaken += any(slap.rank < right[0].rank for slap in right)
        tally.result_delays.append(party.shown_at - (right or slaps[-1:])[0].sent - WINDOW)
        sent = {slap.who: slap.sent - flipped for slap in slaps}
        for who, shown in _PHOTO_FINISH.findall(result.text):
            tally.reaction_errors.append(abs(float(shown) - sent[who]))
        return True

    async def _slap(self, question, flipped, by_reaction):
        """Everyone slaps. Clicks are held up by different amounts, so they arrive out of order."""
        party, rng = self._party, self._rng
        plans = []
        for who in party.people:
            delay = 0 if by_reaction else rng.uniform(0, LONGEST_DELAY)
            target = question.wrong if rng.random() < MISTAKES else question.answer
            made = self._timetable.first_slap + rng.uniform(0, SLAPS_SPREAD)
            plans.append((made + delay, delay, who, target))
        slaps = []
        for arrives, delay, who, target in sorted(plans):
            await self._wait_until(flipped + arrives)
            if by_reaction:
                party.tap(who, target)
                rank = len(slaps)
            else:
                rank = party.press(who, f"slap:{target}", ago=delay).stamped_at
            slaps.append(Slap(who, target, rank, self._now()))
        return slaps

    async def _wait_until(self, moment):
        await asyncio.sleep(moment - self._now())
