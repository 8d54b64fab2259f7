"""The only two ways into a table: `step` applies an event, and `deadline` is the one timer."""

from dataclasses import replace
from random import Random
from typing import NamedTuple, assert_never

from . import between, events, lobby, paused, rounds, seating
from .changes import end, enter, give_notice, redraw, with_seat
from .events import Event, Refusal
from .state import Between, Ended, Ending, Lobby, Paused, Round, Slap, SlapKind, Table


class Step(NamedTuple):
    table: Table
    refusal: Refusal | None = None


def step(table: Table, event: Event, now: float, rng: Random) -> Step:
    """The table after an event. A refused event changes nothing."""
    if isinstance(event, events.Forget):
        left = step(table, events.Leave(event.user), now, rng).table
        return Step(seating.forget(left, event.user))
    if not isinstance(event, events.Request):
        table = _report(table, event, now, rng)
    elif isinstance(answer := _request(table, event, now, rng), Refusal):
        return Step(table, answer)
    else:
        table = replace(answer, phase=Lobby(now)) if isinstance(answer.phase, Lobby) else answer
    if isinstance(event, events.Tick):
        while (due := deadline(table)) is not None and due <= now:
            table = _on_deadline(table, now, rng)
    return Step(table)


def deadline(table: Table) -> float | None:
    """When the table next needs a `Tick`."""
    match table.phase:
        case Lobby():
            return lobby.deadline(table.phase)
        case Between():
            return between.deadline(table, table.phase)
        case Round():
            return rounds.deadline(table.phase)
        case Paused():
            return paused.deadline(table.phase)
    return None


def _on_deadline(table: Table, now: float, rng: Random) -> Table:
    match table.phase:
        case Between():
            return between.on_deadline(table, table.phase, now, rng)
        case Round():
            return rounds.on_deadline(table, table.phase, now, rng)
    return end(table, Ending.EXPIRED)


def _request(table: Table, event: events.Request, now: float, rng: Random) -> Table | Refusal:
    if isinstance(table.phase, Ended):
        return Refusal.OVER
    match event:
        case events.Join():
            return seating.join(table, event.player)
        case events.Leave():
            left = seating.leave(table, event.user)
            if isinstance(left, Table) and isinstance(left.phase, Round):
                return rounds.review(left, left.phase, now)
            return left
        case events.GiveHeadStart():
            return seating.give_head_start(table, event)
        case events.Stop():
            return end(table, Ending.STOPPED) if _may_stop(table, event) else Refusal.CANNOT_STOP
        case events.Press():
            return _press(table, event, now, rng)
    assert_never(event)


def _may_stop(table: Table, event: events.Stop) -> bool:
    if event.is_moderator or event.user == table.host:
        return True
    return isinstance(table.phase, Lobby | Paused) and table.seat_of(event.user) is not None


def _press(table: Table, event: events.Press, now: float, rng: Random) -> Table | Refusal:
    if (seat := table.seat_of(event.user)) is None:
        is_waiting = any(player.id == event.user for player in table.waiting)
        return table if is_waiting else Refusal.NOT_SEATED
    if table.seats[seat].away:
        table = with_seat(table, seat, replace(table.seats[seat], away=False))
    match table.phase, event:
        case Lobby(), _:
            return lobby.press(table, event, now, rng)
        case Paused() as phase, events.Flip():
            return paused.resume(table, phase, seat, now)
        case Between() as phase, events.Flip():
            return between.press_flip(table, phase, seat)
        case Between() as phase, events.Slapped() as slapped:
            return between.keep_slap(table, phase, _slap(seat, slapped, now))
        case Round() as phase, _:
            phase = replace(phase, present=phase.present | {seat})
            if isinstance(event, events.Slapped):
                return rounds.take_slap(table, phase, _slap(seat, event, now), now)
            return rounds.review(table, phase, now)
    return table


def _slap(seat: int, event: events.Slapped, now: float) -> Slap:
    kind = SlapKind.REACTION if event.stamp is None else SlapKind.CLICK
    return Slap(seat, event.target, kind, now, event.stamp)


def _report(table: Table, event: events.Report, now: float, rng: Random) -> Table:
    match table.phase, event:
        case Ended(), events.TableHidden():
            return redraw(table)
        case Ended(), events.Lacking(permissions):
            return replace(table, missing=permissions)
        case Ended(), _:
            return table
        case _, events.Abort(ending):
            return end(table, ending)
        case _, events.Restarted():
            return _restart(table, now, rng)
        case _, events.Seeded(targets):
            return replace(table, seeded=targets)
        case _, events.ReactionsFailed():
            return between.give_up_reactions(table)
        case _, events.Lacking(permissions) if permissions != table.missing:
            return give_notice(replace(table, missing=permissions))
        case _, events.HoldFlip(is_held):
            return replace(table, flip_held=is_held)
        case Round(), events.Interrupted():
            return rounds.void(table, now, rng)
        case Round(), events.Disconnected():
            return rounds.void(replace(table, online=False), now, rng)
        case _, events.Disconnected():
            return replace(table, online=False)
        case Between(shown=float()) as phase, events.Reconnected() if not table.online:
            return replace(table, online=True, phase=replace(phase, shown=now))
        case _, events.Reconnected():
            return replace(table, online=True)
    return _on_showing(table, event, now, rng)


def _on_showing(table: Table, event: events.Report, now: float, rng: Random) -> Table:
    """News of what is on the screen. News of an earlier frame means nothing now."""
    match table.phase, event:
        case Round() as phase, events.FlipShown(table.frame) as shown:
            return rounds.open_round(table, phase, shown, now, rng)
        case Round(), events.FlipFailed(table.frame) | events.TableHidden():
            return rounds.void(table, now, rng)
        case Between(shown=None) | Paused(shown=None) as phase, events.Shown(table.frame):
            return replace(table, phase=replace(phase, shown=now))
        case Between(shown=float()) as phase, events.TableHidden():
            return enter(table, replace(phase, since=now, shown=None))
        case Between() | Paused() as phase, events.TableHidden():
            return enter(table, replace(phase, shown=None))
        case Lobby(), events.TableHidden():
            return redraw(table)
    return table


def _restart(table: Table, now: float, rng: Random) -> Table:
    """Saved times mean nothing to a new process, so every timer starts afresh."""
    table = replace(table, online=True, flip_held=False)
    if isinstance(table.phase, Lobby):
        return enter(table, Lobby(now))
    if isinstance(table.phase, Round):
        table = rounds.void(table, now, rng)
    return paused.pause(table, now)
