"""Who sits where, in any phase: joining, leaving and the host."""

from dataclasses import replace

from ..game.rules import MOST_PLAYERS
from . import roster
from .changes import end, redraw, with_seat
from .events import GiveHeadStart, Refusal
from .monkeys import new_monkey
from .state import Between, Ending, Lobby, Player, Round, Seat, Table


def join(table: Table, player: Player) -> Table | Refusal:
    """Take a free seat in the lobby, or else a monkey's. In a round, wait for its end."""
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
    return table if isinstance(table.phase, Round) else redraw(seat_the_waiting(table))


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
        table = _vacate(table, number)
    return redraw(table) if table.people or table.waiting else end(table, Ending.DESERTED)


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
    if isinstance(between := table.phase, Between):
        pressed_by = None if between.pressed_by == number else between.pressed_by
        slaps = tuple(slap for slap in between.slaps if slap.seat != number)
        table = replace(table, phase=replace(between, pressed_by=pressed_by, slaps=slaps))
    return with_seat(table, number, seat)


def rename(table: Table, player: Player) -> Table:
    """In a round, the new name waits for the result."""
    if not table.has_old_name_for(player):
        return table
    table = roster.enrol(table, player)
    return table if isinstance(table.phase, Round) else redraw(roster.show_names(table))


def give_head_start(table: Table, event: GiveHeadStart) -> Table | Refusal:
    if event.user != table.host:
        return Refusal.NOT_HOST
    if (number := table.seat_of(event.to)) is None:
        return Refusal.OTHER_NOT_SEATED
    return redraw(roster.set_head_start(table, table.seats[number].player, event.milliseconds))
