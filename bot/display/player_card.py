"""A person's figures as a picture."""

from collections.abc import Mapping, Sequence

from ..render import Figure, PlayerCard
from .components import Picture
from .words import say

_OF_GAMES = ("wins", "accuracy", "median", "fastest")
_OF_DAILY = ("best", "streak")
FIGURES = (*_OF_GAMES, *_OF_DAILY)


def player_card(
    name: str, values: Mapping[str, str], times: Sequence[int], language: str
) -> Picture:
    """`values` has each of `FIGURES` in words. `times` has one for each recent game."""

    def figures(names: Sequence[str]) -> tuple[Figure, ...]:
        return tuple(Figure(say(language, f"figure-{each}"), values[each]) for each in names)

    def seconds(milliseconds: int) -> str:
        return say(language, "seconds", seconds=milliseconds / 1000)

    ends = seconds(min(times, default=0)), seconds(max(times, default=0))
    trend = say(language, "card-trend", count=len(times))
    scene = PlayerCard(name, figures(_OF_GAMES), figures(_OF_DAILY), tuple(times), ends, trend)
    told = [name, *(f"{each.label}: {each.value}" for each in figures(FIGURES))]
    told.append(f"{trend}: {'; '.join(map(seconds, times))}" if times else trend)
    return Picture(scene, ". ".join(told) + ".")
