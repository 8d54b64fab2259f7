"""The pieces of a won game's last picture: the winner, the race, the standings and the honours."""

from collections.abc import Iterator

from . import chart, pieces, poster
from .colours import GOLD
from .layout import GUTTER, Box
from .lettering import TEXT_SIZES, fit_words
from .pieces import BRIGHT, QUIET, URGING, Composition, Piece
from .poster import BANNER, HEIGHT, WIDTH
from .scene import Recap

_HONOURS_TOP = HEIGHT - GUTTER - 166
_RACE = Box(GUTTER, BANNER.bottom + GUTTER, 560, _HONOURS_TOP - GUTTER)
_STANDINGS = _RACE._replace(left=_RACE.right + GUTTER, right=WIDTH - GUTTER)
_APART, _MOST_MARKERS = 4, 5


def compose_recap(recap: Recap) -> Composition:
    laid = [
        *poster.banner(recap.title, ("cheering", "banana"), confetti=True),
        *_race(recap),
        *_standings(recap),
        *poster.figures(recap.honours, _HONOURS_TOP, HEIGHT - GUTTER),
    ]
    return Composition(WIDTH, HEIGHT, laid)


def _race(recap: Recap) -> Iterator[Piece]:
    yield from pieces.rounded(_RACE, "tray")
    box = Box(_RACE.left + 66, _RACE.top + 38, _RACE.right - 30, _RACE.bottom - 80)
    plot = chart.Plot(box, len(recap.runners[0].cards), 0, recap.goal)
    yield from (plot.rule(cards) for cards in range(recap.goal))
    yield plot.rule(recap.goal, GOLD, 4)
    yield plot.label(0, "0", _RACE.left + 8)
    yield plot.label(recap.goal, str(recap.goal), _RACE.left + 8, URGING)
    below = Box(_RACE.left + 10, _RACE.bottom - 46, _RACE.right - 10, _RACE.bottom - 6)
    yield pieces.fitted(recap.race_words, chart.AXIS_SIZES, QUIET, below)
    # The winner's is drawn last, so as to lie on top.
    for place, runner in reversed(list(enumerate(recap.runners))):
        lift = _APART * ((place + 1) // 2) * (-1) ** place
        yield from plot.line(runner.cards, chart.LOOKS[place], lift, _MOST_MARKERS)


def _standings(recap: Recap) -> Iterator[Piece]:
    yield from pieces.rounded(_STANDINGS, "tray")
    height = min((_STANDINGS.height - 12) // len(recap.runners), 96)
    first = _STANDINGS.top + (_STANDINGS.height - height * len(recap.runners)) // 2
    sizes = TEXT_SIZES[:3] if height >= 64 else TEXT_SIZES[1:3]
    wins = [fit_words(runner.wins, TEXT_SIZES[3:], 170) for runner in recap.runners]
    count_right = _STANDINGS.right - 14 - max(line.width for line in wins)
    for place, runner in enumerate(recap.runners):
        row = _STANDINGS._replace(top=first + place * height, bottom=first + (place + 1) * height)
        style = BRIGHT if place else URGING
        yield from chart.marker((row.left + 36, row.top + height / 2), chart.LOOKS[place], 18)
        name = fit_words(runner.name, sizes, count_right - row.left - 114)
        yield pieces.centred(
            name, style, row._replace(left=row.left + 66, right=row.left + 66 + name.width)
        )
        count = row._replace(left=count_right - 46, right=count_right - 6)
        yield pieces.fitted(str(runner.cards[-1]), sizes, style, count)
        if runner.wins:
            yield pieces.centred(
                wins[place], QUIET, row._replace(left=count_right, right=row.right - 14)
            )
