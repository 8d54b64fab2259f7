"""Where trays and cards go. Only the number of cards in each tray decides it.

Each player keeps one column for the whole game, and fills its slots in order. A tray's cards
shrink only when it runs out of slots, so a round disturbs no tray but those that it touched.
"""

import math
from functools import cache
from typing import NamedTuple

from .sizes import BOARD_HEIGHT, BOARD_WIDTH, CARD_SIZES, LARGE_CARD, OVERHANG


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


class Place(NamedTuple):
    """A tray's outline, and the slots in it: at least one for each of its cards."""

    box: Box
    slots: tuple[Box, ...]


class Layout(NamedTuple):
    height: int
    centre: Place
    tableaux: tuple[Place, ...]


GUTTER = 5
NAME_HEIGHT = 38
SCORE_HEIGHT = 25
CENTRE_NAME_WIDTH = 110

_CARD_GAP = 2 * OVERHANG
_SMALLEST_ROW = CARD_SIZES[-1] + _CARD_GAP
# Every change of size moves a tableau's cards, so each width of column uses few of them. The
# smallest are for the winner, and for the short columns under a crowded centre.
_SIZES_BY_PLAYERS = {3: (160, 108, 90), 4: (124, 90, 80), 5: (160, 96, 90), 6: (160, 124, 90, 80)}


def lay_out(centre: int, tableaux: tuple[int, ...]) -> Layout:
    """The places for a centre and tableaux that hold so many cards."""
    players = len(tableaux)
    if not players:
        return _centre_alone(centre)
    if players not in _SIZES_BY_PLAYERS:
        raise ValueError(f"A picture holds 3 to 6 tableaux, not {players}")
    centre_place = _centre(centre, players)
    top = centre_place.box.bottom + GUTTER
    columns = (_column(seat, players, top, cards) for seat, cards in enumerate(tableaux))
    return Layout(BOARD_HEIGHT, centre_place, tuple(columns))


@cache
def _centre_alone(cards: int) -> Layout:
    size = LARGE_CARD
    columns = (BOARD_WIDTH - 2 * GUTTER) // (size + _CARD_GAP)
    rows = math.ceil(cards / columns)
    height = rows * (size + 2 * _CARD_GAP) + 3 * _CARD_GAP
    box = Box(GUTTER, GUTTER, BOARD_WIDTH - GUTTER, GUTTER + height)
    return Layout(box.bottom + GUTTER, Place(box, _grid(box, size)), ())


@cache
def _centre(cards: int, players: int) -> Place:
    """A band across the top. It takes room from the tableaux only when two rows are too few."""
    for rows in (2, 3):
        box = Box(GUTTER, GUTTER, BOARD_WIDTH - GUTTER, GUTTER + rows * _SMALLEST_ROW)
        area = box._replace(left=box.left + CENTRE_NAME_WIDTH)
        for size in CARD_SIZES:
            if size <= _SIZES_BY_PLAYERS[players][0] and len(slots := _grid(area, size)) >= cards:
                return Place(box, slots)
    raise ValueError(f"{cards} cards do not fit in the centre")


@cache
def _column(seat: int, players: int, top: int, cards: int) -> Place:
    left, next_left = (GUTTER + (BOARD_WIDTH - GUTTER) * n // players for n in (seat, seat + 1))
    box = Box(left, top, next_left - GUTTER, BOARD_HEIGHT - GUTTER)
    area = box._replace(top=top + NAME_HEIGHT + SCORE_HEIGHT, bottom=box.bottom - 2)
    for size in _SIZES_BY_PLAYERS[players]:
        if len(slots := _grid(area, size)) >= cards:
            return Place(box, slots)
    raise ValueError(f"{cards} cards do not fit in one of {players} tableaux")


def _grid(area: Box, size: int) -> tuple[Box, ...]:
    """As many slots as fit, in reading order, with room around each for its badges."""
    return tuple(
        Box(left, top, left + size, top + size)
        for top in _starts(area.top, area.height, size)
        for left in _starts(area.left, area.width, size)
    )


def _starts(edge: int, room: int, size: int) -> list[int]:
    count = room // (size + _CARD_GAP)
    spare = room - count * (size + _CARD_GAP)
    pitch = size + _CARD_GAP + min(spare // (count + 1), 2 * _CARD_GAP)
    first = edge + (room - (count - 1) * pitch - size) // 2
    return [first + pitch * step for step in range(count)]
