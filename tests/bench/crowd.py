"""The load generator: tables that play to a timetable, and check what they are shown."""

import asyncio
import re
from dataclasses import dataclass, field
from itertools import combinations, pairwise, permutations
from random import Random
from typing import NamedTuple

from bot.table.rounds import WINDOW
from bot.testing.players import WaitError
from tests.bench.players import CountedPlayers

PERIOD = 4.0
"""From one round to the next, and from `/monos start` to the first."""
SLAPS_SPREAD = 0.4
LONGEST_DELAY = 0.1
MISTAKES = 0.1
TIMER_ERROR = 0.005
"""How far the simulator may be from the moment at which it meant to deliver an event."""

_SYLLABLES = [first + last for first in "bcdfglmnprstvz" for last in "aeiou"]
_PHOTO_FINISH = re.compile(r"[✓✗] (\w+) ≈([\d.]+) s")


class Timetable(NamedTuple):
    """The tables start evenly over `ramp`, and then each has `seconds` for its rounds."""

    seconds: float
    ramp: float = PERIOD
    first_slap: float = 0.7


# On a crowded machine a prompt reaction could pass for a false start.
ONE_ROUND = Timetable(PERIOD, ramp=0, first_slap=2.0)


class SentSlap(NamedTuple):
    who: str
    target: str
    stamp: float | None
    """Discord's time for a click. Reactions have none, and count in the order of their arrival."""
    sent: float
    arrived: float

    def may_precede(self, other):
        if self.stamp is None:
            return self.arrived <= other.arrived + TIMER_ERROR * (other.arrived > other.sent)
        return self.stamp <= other.stamp


@dataclass
class Observations:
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
    late_slaps: int = 0
    """Those that reached the bot after the window had shut, and so need not count."""
    wrong: list = field(default_factory=list)
    stuck: list = field(default_factory=list)
    flip_bytes: list = field(default_factory=list)
    round_bytes: list = field(default_factory=list)
    flip_delays: list = field(default_factory=list)
    result_delays: list = field(default_factory=list)
    reaction_errors: list = field(default_factory=list)


def new_names(rng):
    """Four that differ, as every table's will from every other's, all but certainly."""
    return [
        "".join(rng.choices(_SYLLABLES, k=rng.randint(2, 5))).title() + ending for ending in "lnrs"
    ]


def seat(world, tables, *, reactions=False):
    """That many parties, each in a server of its own."""
    rng = Random(0)
    return [CountedPlayers(world, new_names(rng), reactions=reactions) for _ in range(tables)]


async def play(parties, timetable):
    tally, now = Observations(), parties[0].world.now()
    gateway = _GatewayWatch(parties[0].world)
    tables = [_Table(p, timetable, tally, gateway, Random(n)) for n, p in enumerate(parties)]
    starts = (now + timetable.ramp * number / len(tables) for number in range(len(tables)))
    await asyncio.gather(*(t.play(at) for t, at in zip(tables, starts, strict=True)))
    return tally


def fair_counts(question, slaps, late=()):
    """How many cards each player may hold after these slaps. A tie or a late one allows several."""
    for count in range(len(late) + 1):
        for missed in combinations(late, count):
            for order in permutations(slap for slap in slaps if slap not in missed):
                if all(earlier.may_precede(later) for earlier, later in pairwise(order)):
                    yield _counts_after(question, order)


def _counts_after(question, slaps):
    answer = question.answer
    counts = {who: len(cards) for who, cards in question.holdings.items() if who != "Centre"}
    early = []
    for slap in slaps:
        if slap.target == answer:
            counts[slap.who] += 1
            for owner in counts:
                counts[owner] -= owner != slap.who and answer in question.holdings[owner]
            break
        early.append(slap.who)
    return {who: max(0, count - (who in early)) for who, count in counts.items()}


class _GatewayWatch:
    """Notes the delay that the world draws for each event, to know when the bot will have it."""

    def __init__(self, world):
        self.last_delay = 0.0
        self._draw, world.gateway_delay = world.gateway_delay, self._note

    def _note(self):
        self.last_delay = self._draw()
        return self.last_delay


class _Table:
    def __init__(self, party, timetable, tally, gateway, rng):
        self._gateway = gateway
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
                if party.find_table() is None or party.screen.is_over:
                    await party.start_game()
                    tally.games += 1
                await self._wait_until(starts + PERIOD * number)
                if await self._round() and party.shown_at <= ends:
                    tally.rounds_in_time += 1
                if self._now() > ends:
                    break
        except WaitError as error:
            tally.stuck.append(str(error))

    async def _round(self):
        """Whether it came to a verdict."""
        party, tally = self._party, self._tally
        edits, before, asked = party.edits, party.screen, self._now()
        question = before if before.in_round else await party.flip(by_reaction=party.reactions)
        flipped = party.flipped_at
        tally.flip_delays.append(flipped - asked)
        flip_bytes = self._uploaded(before, question)
        by_reaction = party.reactions and all(map(party.can_react, ("pile", *question.cards)))
        tally.without_reactions += party.reactions and not by_reaction
        slaps = await self._slap(question, flipped, by_reaction)
        result = await party.result()
        tally.rounds += 1
        tally.edits += party.edits - edits
        tally.flip_bytes.append(flip_bytes)
        tally.round_bytes.append(flip_bytes + self._uploaded(question, result))
        if "is void" in result.text:
            tally.voids += 1
            return False

        right = [slap for slap in slaps if slap.target == question.answer]
        window_shuts = (right or slaps[-1:])[0].arrived + WINDOW
        late = [slap for slap in slaps if slap.arrived > window_shuts - TIMER_ERROR]
        counts = {who: len(result.holdings[who]) for who in party.people}
        if counts not in fair_counts(question, slaps, late):
            tally.wrong.append(f"{question.alt} {slaps} {result.text}")
        tally.late_slaps += len(late)
        tally.overtaken += not all(right[0].may_precede(slap) for slap in right)
        tally.result_delays.append(party.shown_at - window_shuts)
        sent = {slap.who: slap.sent - flipped for slap in slaps}
        for who, shown in _PHOTO_FINISH.findall(result.text):
            tally.reaction_errors.append(abs(float(shown) - sent[who]))
        return True

    def _uploaded(self, before, after):
        """The bytes of the pictures that the message did not have before."""
        media = (picture["media"] for picture in after.pictures)
        new = (each for each in media if each["attachment_id"] not in before.attachment_ids)
        return sum(len(self._party.world.file(each["url"])) for each in new)

    async def _slap(self, question, flipped, by_reaction):
        """Everyone slaps. The slaps come back in the order in which they reach the bot."""
        party, rng = self._party, self._rng
        # Where the gateway has no delays of its own, clicks are held up, to arrive out of order.
        holds_up = not (by_reaction or party.world.distance.median_delay)
        plans = []
        for who in party.people:
            delay = rng.uniform(0, LONGEST_DELAY) if holds_up else 0
            target = question.wrong if rng.random() < MISTAKES else question.answer
            made = self._timetable.first_slap + rng.uniform(0, SLAPS_SPREAD)
            plans.append((made + delay, delay, who, target))
        slaps = []
        for due, delay, who, target in sorted(plans):
            await self._wait_until(flipped + due)
            if by_reaction:
                party.send_reaction(who, target)
                stamp = None
            else:
                stamp = party.send_press(who, f"slap:{target}", ago=delay).stamped_at
            sent = self._now()
            slaps.append(SentSlap(who, target, stamp, sent, sent + self._gateway.last_delay))
        return sorted(slaps, key=lambda slap: slap.arrived)

    async def _wait_until(self, moment):
        await asyncio.sleep(moment - self._now())
