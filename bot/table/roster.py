"""Each player's own entry: where they are, their name, their head start and their wins."""

from dataclasses import replace

from .state import Participant, Player, Status, Table

LONGEST_HEAD_START = 2000
EVEN_STEP = 300
LEAVERS_KEPT = 30


def update(table: Table, participant: Participant) -> Table:
    """Replace a player's entry, or add one."""
    key = participant.player.key
    if all(other.player.key != key for other in table.roster):
        return replace(table, roster=(*table.roster, participant))
    entries = (participant if other.player.key == key else other for other in table.roster)
    return replace(table, roster=tuple(entries))


def move(table: Table, person: Participant, status: Status) -> Table:
    latest = max((entry.since for entry in table.roster), default=0)
    return update(table, replace(person, status=status, since=latest + 1))


def prune(table: Table) -> Table:
    """For a lobby. Of those who left with nothing to come back to, only the latest are kept."""
    passers = [
        entry
        for entry in table.with_status(Status.LEFT)
        if entry.seat is None and not (entry.wins or entry.head_start)
    ]
    dropped = passers[:-LEAVERS_KEPT]
    return replace(table, roster=tuple(entry for entry in table.roster if entry not in dropped))


def show_names(table: Table) -> Table:
    """Put each person's current name on their seat."""
    names = {participant.player.key: participant.player for participant in table.roster}
    if all(names.get(seat.player.key, seat.player) == seat.player for seat in table.seats):
        return table
    seats = (replace(seat, player=names.get(seat.player.key, seat.player)) for seat in table.seats)
    return replace(table, seats=tuple(seats))


def note_press(table: Table, player: Player, *, is_slap: bool) -> Table:
    participant = table.participant(player)
    if participant.has_slapped or (participant.has_pressed and not is_slap):
        return table
    return update(table, replace(participant, has_pressed=True, has_slapped=is_slap))


def add_win(table: Table, player: Player) -> Table:
    participant = table.participant(player)
    return update(table, replace(participant, wins=participant.wins + 1))


def set_head_start(table: Table, player: Player, milliseconds: int) -> Table:
    head_start = min(max(milliseconds, 0), LONGEST_HEAD_START)
    return update(table, replace(table.participant(player), head_start=head_start))


def even_out(table: Table, winner: Player) -> Table:
    """Every other person's head start grows, and then the smallest is taken off them all."""
    grown = {
        seat.player: table.participant(seat.player).head_start
        + (0 if seat.player.id == winner.id else EVEN_STEP)
        for seat in table.people
    }
    smallest = min(grown.values(), default=0)
    for player, head_start in grown.items():
        table = set_head_start(table, player, head_start - smallest)
    return table
