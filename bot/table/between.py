"""Between rounds: waiting for the next flip."""

from dataclasses import replace
from random import Random

from ..game import dealer
from ..game.cards import Target
from .changes import end, enter, give_notice
from .events import FLIP
from .monkeys import plan_slaps
from .state import Between, Ending, Round, Slap, Table

PRESSED_FLIP = 2.0
MONKEY_FLIP = 4.0
SELF_FLIP = 8.0
FIRST_SELF_FLIP = 30.0
REACTION_WAIT = 6.0
LONGEST_UNSHOWN = 600.0
# A false start is at most a second before the flip, and no slap arrives before it is made.
SLAP_MEMORY = 3.0
REACTION_PERMISSIONS = frozenset({"view_channel", "read_message_history", "add_reactions"})


def offers_reactions(table: Table) -> bool:
    permitted = REACTION_PERMISSIONS.isdisjoint(table.missing)
    return table.options.reactions and permitted and not table.reactions_failed


def reactions_to_seed(table: Table) -> list[Target]:
    """The reactions that the next flip needs and does not have."""
    if table.game is None or not offers_reactions(table):
        return []
    return [target for target in (FLIP, *table.game.targets) if target not in table.seeded]


def give_up_reactions(table: Table) -> Table:
    if table.reactions_failed or not table.options.reactions:
        return table
    return give_notice(replace(table, reactions_failed=True))


def deadline(table: Table, between: Between) -> float | None:
    if between.shown is None:
        return between.since + LONGEST_UNSHOWN
    if not table.online or table.flip_held:
        return None
    if between.redrawing:
        return max(between.since, between.shown) + LONGEST_UNSHOWN
    patience = REACTION_WAIT if reactions_to_seed(table) else 0
    return between.shown + _flip_delay(table, between) + patience


def press_flip(table: Table, between: Between, seat: int) -> Table:
    """Anyone may flip for a monkey, or for someone who is away."""
    if seat == table.turn or not table.seats[table.turn].is_awaited:
        return replace(table, phase=replace(between, pressed_by=seat))
    return table


def keep_slap(table: Table, between: Between, slap: Slap) -> Table:
    recent = (kept for kept in between.slaps if kept.arrived > slap.arrived - SLAP_MEMORY)
    return replace(table, phase=replace(between, slaps=(*recent, slap)))


def on_deadline(table: Table, between: Between, now: float, rng: Random) -> Table:
    if between.shown is None or between.redrawing:
        return end(table, Ending.UNREACHABLE)
    if reactions_to_seed(table):
        # The notice adds a line, so it gets a frame of its own, and the flip follows that.
        return give_up_reactions(replace(table, phase=Between(now, pressed_by=between.pressed_by)))
    table = replace(table, game=dealer.flip(table.dealt_game, rng))
    pressed = between.pressed_by
    round_ = Round(
        flipped_itself=pressed is None,
        present=frozenset(() if pressed is None else (pressed,)),
        head_starts=tuple(table.participant(seat.player).head_start for seat in table.seats),
        plans=plan_slaps(table, rng),
        slaps=between.slaps,
    )
    return enter(table, round_)


def _flip_delay(table: Table, between: Between) -> float:
    if between.pressed_by is not None:
        return PRESSED_FLIP
    if not table.seats[table.turn].is_awaited:
        return MONKEY_FLIP
    return SELF_FLIP if table.history else FIRST_SELF_FLIP
