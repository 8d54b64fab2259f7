"""Computer monkeys: their names, their speed and their mistakes."""

from random import Random

from ..game.cards import PILE, Game, Target
from ..game.rules import right_target, wanted_card
from .state import Level, Plan, Player, Seat, Table

NAMES = ("Coco", "Kiki", "Bongo", "Lola", "Momo", "Tito")
MEDIAN_TIME = {Level.EASY: 5000, Level.NORMAL: 3500, Level.HARD: 2200}
MISTAKES = {Level.EASY: 0.2, Level.NORMAL: 0.12, Level.HARD: 0.06}
FASTEST, SLOWEST = 1500, 15_000
SPREAD = 0.25
USUAL_CARDS = 9
SLOWER_PER_CARD = 0.02


def new_monkey(table: Table) -> Seat:
    """If it can, it avoids a person's name, which that person would then have to give up."""
    taken = {seat.player.name for seat in table.seats if seat.player.is_monkey}
    people = {p.player.name.casefold() for p in table.roster if not p.player.is_monkey}
    free = (name for name in NAMES if name not in taken)
    return Seat(Player(None, min(free, key=lambda name: name.casefold() in people)))


def plan_slaps(table: Table, rng: Random) -> tuple[Plan, ...]:
    """Decide at the flip when and where each monkey will slap, earliest first."""
    game, level, times = table.dealt_game, table.options.monkeys, table.times
    if level is Level.ASLEEP:
        return ()
    plans = (
        Plan(
            round(_time(game, level, rng) * times.monkey_slowness),
            number,
            _target(game, level, rng),
        )
        for number, seat in enumerate(table.seats)
        if seat.player.is_monkey
    )
    in_time = (plan for plan in plans if plan.time < times.round * 1000)
    return tuple(sorted(in_time, key=lambda plan: plan.time))


def _time(game: Game, level: Level, rng: Random) -> float:
    crowding = 1 + SLOWER_PER_CARD * max(0, len(game.labels) - USUAL_CARDS)
    time = MEDIAN_TIME[level] * crowding * rng.lognormvariate(0, SPREAD)
    return min(max(time, FASTEST), SLOWEST)


def _target(game: Game, level: Level, rng: Random) -> Target:
    """Usually the right one. A mistake is one that a person might make: the pile, or half right."""
    right, wanted = right_target(game), wanted_card(game)
    if rng.random() >= MISTAKES[level]:
        return right
    half_right = [
        letter
        for letter, card in game.labels.items()
        if card.pose == wanted.pose or card.colour == wanted.colour
    ]
    return rng.choice([target for target in (PILE, *half_right) if target != right] or [right])
