"""Who sits where, in any phase: joining, leaving and the host."""

from dataclasses import replace

from ..game.rules import MOST_PLAYERS
from . import between, roster
from .changes import end, redraw, with_seat
from .events import GiveHeadStart, Refusal
from .monkeys import new_monkey
from .state import Between, Ending, Lobby, Player, Round, Seat, Table

LAST_CHANGE = 1.0
"""Seconds before a flip. It waits for each change to show, so changes must stop in time."""


def join(table: Table, player: Player, now: float) -> Table | Refusal:
    """Take a free seat in the lobby, or else a monkey's. In or near a round, wait for its end."""
    assert player.id is not None
    if table.is_playing(player.id):
        return Refusal.ALREADY_SEATED
    table = replace(roster.enrol(table, player), unattended=0)
    has_free_seat = isinstance(table.phase, Lobby) and len(table.seats) < MOST_PLAYERS
    if has_free_seat and table.seat_left_by(player.id) is None:
        return redraw(replace(table, seats=(*table.seats, Seat(player))))
    if len(table.people) + len(table.waiting) >= len(table.seats):
        return Refusal.FULL
    table = replace(table, waiting=(*table.waiting, player))
    return table if _is_fixed(table, now) else redraw(seat_the_waiting(table))


def _is_fixed(table: Table, now: float) -> bool:
    return isinstance(table.phase, Round) or _is_flip_near(table, now)


def _is_flip_near(table: Table, now: float) -> bool:
    return not table.flip_held and between.flips_within(table, LAST_CHANGE, now)


def seat_the_waiting(table: Table) -> Table:
    """Those who are coming back sit down first, so that no newcomer takes their seat."""
    if not table.waiting:
        return table
    leavers = {seat.left_by for seat in table.seats}
    for player in sorted(table.waiting, key=lambda player: player.id not in leavers):
        table = _hand_over(table, _seat_for(table, player), Seat(table.participant(player).player))
    host = table.waiting[0].id if table.host is None else table.host
    return replace(table, host=host, waiting=())


def _seat_for(table: Table, player: Player) -> int:
    """Their own; else a monkey's that nobody left; else the one left longest ago."""
    monkeys = {seat.left_by: n for n, seat in enumerate(table.seats) if seat.player.is_monkey}
    for left_by in (player.id, None):
        if left_by in monkeys:
            return monkeys[left_by]
    return min(monkeys.values(), key=lambda number: table.seats[number].left_order)


def leave(table: Table, user: int) -> Table | Refusal:
    """After the deal a monkey minds the seat. With no person left, the game ends."""
    if not table.is_playing(user):
        return Refusal.NOT_SEATED
    table = replace(table, waiting=tuple(player for player in table.waiting if player.id != user))
    if (number := table.seat_of(user)) is not None:
        table = redraw(_vacate(table, number))
    return table if table.people or table.waiting else end(table, Ending.DESERTED)


def _vacate(table: Table, number: int) -> Table:
    player = table.seats[number].player
    before, after = table.seats[:number], table.seats[number + 1 :]
    if table.host == player.id:
        heirs = (seat.player.id for seat in after + before if not seat.player.is_monkey)
        table = replace(table, host=next(heirs, None), host_changed=table.game is not None)
    if isinstance(table.phase, Lobby):
        return roster.prune(replace(table, seats=before + after))
    order = 1 + max(seat.left_order for seat in table.seats)
    minded = replace(new_monkey(table), left_by=player.id, left_order=order)
    return _hand_over(table, number, minded)


def _hand_over(table: Table, number: int, seat: Seat) -> Table:
    """Whatever the last occupant pressed since the result does not count for the new one."""
    if isinstance(phase := table.phase, Between):
        pressed_by = None if phase.pressed_by == number else phase.pressed_by
        slaps = tuple(slap for slap in phase.slaps if slap.seat != number)
        table = replace(table, phase=replace(phase, pressed_by=pressed_by, slaps=slaps))
    return with_seat(table, number, seat)


def rename(table: Table, player: Player, now: float) -> Table:
    """In or near a round, the new name waits for the result."""
    if not table.has_old_name_for(player):
        return table
    table = roster.enrol(table, player)
    return table if _is_fixed(table, now) else redraw(roster.show_names(table))


def give_head_start(table: Table, event: GiveHeadStart, now: float) -> Table | Refusal:
    if event.user != table.host:
        return Refusal.NOT_HOST
    if (number := table.seat_of(event.to)) is None:
        return Refusal.OTHER_NOT_SEATED
    if _is_flip_near(table, now):
        return Refusal.FLIP_IS_NEAR
    return redraw(roster.set_head_start(table, table.seats[number].player, event.milliseconds))
