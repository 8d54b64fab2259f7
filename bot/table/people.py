"""What people may ask in any phase: to join, to leave, to remove someone, to stop."""

from dataclasses import replace

from . import between, paused, roster, rounds, seating
from .changes import end, redraw
from .events import GiveHeadStart, Refusal, Remove, Stop
from .state import Between, Ending, Lobby, Paused, Player, Round, Status, Table, mark_of

MOST_IN_LINE = 30
HOST_IDLE = 120.0


def join(table: Table, player: Player, now: float) -> Table | Refusal:
    """Take a seat, or else a place in the line."""
    user = player.id
    assert user is not None
    if refusal := why_not_join(table, user):
        return refusal
    place = table.place_in_line(user)
    if table.is_playing(user) and not place:
        return Refusal.ALREADY_SEATED
    person = replace(table.participant(player), player=player)
    arriving = roster.move(table, person, Status.ARRIVING)
    has_seat = seating.rearrange(arriving).seat_of(user) is not None
    is_next = not table.line or place == 1 or seating.has_seat_minded(seating.vacate(table), person)
    if has_seat and is_next:
        return _show(arriving, now)
    if place:
        return Refusal.IN_LINE
    if len(table.line) >= MOST_IN_LINE:
        return Refusal.LINE_FULL
    return _show(roster.move(table, person, Status.IN_LINE), now)


def why_not_join(table: Table, user: int) -> Refusal | None:
    if table.has_removed(user):
        return Refusal.REMOVED
    return Refusal.LOCKED if table.options.locked and table.person(user) is None else None


def leave(table: Table, user: int, now: float) -> Table | Refusal:
    """With no person left, the game ends."""
    if (person := table.person(user)) is None or person.status is Status.LEFT:
        return why_no_seat(table, user)
    table = roster.move(table, person, Status.LEFT)
    if person.status is Status.SEATED and person.seat is not None:
        # It may show them until the result, but nobody waits for them.
        table = table.with_seat(person.seat, replace(table.seats[person.seat], away=True))
    if table.host == user:
        heir = next(iter(table.playing(from_seat=person.seat or 0)), None)
        table = replace(table, host=heir, host_changed=table.game is not None)
    if not table.playing():
        return end(table, Ending.DESERTED)
    if isinstance(table.phase, Round):
        return rounds.review(table, table.phase, now)
    if isinstance(table.phase, Between) and paused.is_due(table):
        table = seating.rearrange(table)
        return paused.pause(table, now) if paused.is_due(table) else redraw(table)
    return _show(table, now)


def remove(table: Table, event: Remove, now: float) -> Table | Refusal:
    """Also someone who has left, or they could dodge it and come back."""
    if event.other == event.user:
        return Refusal.CANNOT_REMOVE_SELF
    if not table.is_in_charge(event.user, event.is_moderator):
        return Refusal.CANNOT_REMOVE
    if table.has_removed(event.other):
        return table
    if (person := table.person(event.other)) is None:
        return Refusal.NOBODY_TO_REMOVE
    for number, seat in enumerate(table.seats):
        if seat.player.id == event.other:
            table = seating.drop_slaps(table, number)
    table = roster.update(table, replace(person, has_pressed=False, has_slapped=False))
    table = replace(table, removed=(*table.removed, mark_of(event.other)))
    if person.status is not Status.LEFT:
        return leave(table, event.other, now)
    return rounds.review(table, table.phase, now) if isinstance(table.phase, Round) else table


def stop(table: Table, event: Stop, now: float) -> Table | Refusal:
    return why_not_stop(table, event, now) or end(table, Ending.STOPPED)


def why_not_stop(table: Table, event: Stop, now: float) -> Refusal | None:
    if table.is_in_charge(event.user, event.is_moderator):
        return None
    if not table.is_playing(event.user):
        return Refusal.CANNOT_STOP_OTHERS
    if table.options.locked:
        return Refusal.HOST_IS_IN_CHARGE
    if table.seat_of(event.user) is None or not isinstance(table.phase, Lobby | Paused):
        return Refusal.CANNOT_STOP
    if isinstance(table.phase, Lobby) and now < table.phase.host_seen + HOST_IDLE:
        return Refusal.CANNOT_STOP_YET
    return None


def rename(table: Table, player: Player, now: float) -> Table:
    if not table.has_old_name_for(player):
        return table
    return _show(roster.update(table, replace(table.participant(player), player=player)), now)


def give_head_start(table: Table, event: GiveHeadStart, now: float) -> Table | Refusal:
    """Someone who is waiting for a seat keeps it until they have one."""
    if event.user != table.host:
        return Refusal.NOT_HOST
    if (person := table.person(event.to)) is None or person.status is Status.LEFT:
        return Refusal.OTHER_NOT_SEATED
    changed = roster.set_head_start(table, person.player, event.milliseconds)
    if person.status is not Status.SEATED:
        return changed
    return Refusal.FLIP_IS_NEAR if between.is_flip_due(table, now) else redraw(changed)


def why_no_seat(table: Table, user: int) -> Refusal:
    if table.has_removed(user):
        return Refusal.REMOVED
    if table.place_in_line(user):
        return Refusal.IN_LINE
    return Refusal.ARRIVING if table.is_playing(user) else Refusal.NOT_SEATED


def _show(table: Table, now: float) -> Table:
    """After a change to the roster. In or near a round, the seats wait for the result."""
    if isinstance(table.phase, Round) or between.is_flip_due(table, now):
        return table
    arranged = seating.rearrange(table)
    if table.game is None:
        return redraw(roster.prune(arranged))
    # A game does not show its line, so coming and going there holds up no flip.
    return arranged if arranged.seats == table.seats else redraw(arranged)
