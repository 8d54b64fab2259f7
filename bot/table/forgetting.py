"""Removes a person from a table's memory."""

from dataclasses import replace

from .changes import redraw
from .state import FORGOTTEN, Participant, Player, Result, Table


def forget(table: Table, user: int) -> Table:
    """For someone who has left, or whose game is over. Their slaps stay, but as nobody's."""
    if user not in table.known:
        return table

    def hide(player: Player) -> Player:
        return FORGOTTEN if player.id == user else player

    def hide_participant(participant: Participant) -> Participant:
        # They were still an opponent, so the others' game stays ranked.
        anonymous = Participant(FORGOTTEN, has_slapped=participant.has_slapped)
        return anonymous if participant.player.id == user else participant

    def hide_in(result: Result) -> Result:
        verdicts = (replace(verdict, player=hide(verdict.player)) for verdict in result.verdicts)
        return replace(result, owner=result.owner and hide(result.owner), verdicts=tuple(verdicts))

    forgetful = replace(
        table,
        host=None if table.host == user else table.host,
        seats=tuple(replace(seat, player=hide(seat.player)) for seat in table.seats),
        roster=tuple(map(hide_participant, table.roster)),
        history=tuple(map(hide_in, table.history)),
    )
    return redraw(forgetful)
