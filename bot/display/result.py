"""A round's result in three lines: why, who, and the photo finish."""

from itertools import pairwise

from ..game.rules import Spot
from ..render import Face
from ..table.state import Outcome, Result, SlapKind, Verdict
from .wording import Wording

_WRONG = (Outcome.WRONG, Outcome.WRONG_TOO_LATE)


def result_lines(result: Result, wording: Wording, *, in_round: bool = False) -> list[str]:
    if result.void:
        return [wording.say("result-void")]
    slaps = [verdict for verdict in result.verdicts if verdict.outcome is not Outcome.FALSE_START]
    lines = [
        f"{_icon(result, wording, in_round=in_round)} {_why(result, wording)}".lstrip(),
        " ".join((_prize(result, wording), *_penalties(result, wording))),
    ]
    return [*lines, _photo_finish(slaps, wording)] if slaps else lines


def _slap_time(verdict: Verdict, wording: Wording, *, exact: bool) -> str:
    time = wording.say("seconds-exact" if exact else "seconds", seconds=verdict.time / 1000)
    return f"≈{time}" if verdict.kind is SlapKind.REACTION else time


def _icon(result: Result, wording: Wording, *, in_round: bool) -> str:
    """In a round the old card could be taken for the question, so another emoji holds its place."""
    icon = wording.icon(Face(*result.wanted))
    return "⏮️" if icon and in_round else icon


def _why(result: Result, wording: Wording) -> str:
    card = wording.card(result.wanted)
    why = wording.say(
        f"why-{result.spot}",
        card=card[0].upper() + card[1:],
        letter=result.answer,
        owner=wording.name(result.owner) if result.owner else "",
    )
    return wording.say("last-round", why=why)


def _prize(result: Result, wording: Wording) -> str:
    if (winning := result.winning) is None:
        return wording.say("prize-nobody")
    name = wording.name(winning.player)
    if winning.outcome is Outcome.STOLE:
        return wording.say("prize-stolen", name=name)
    if winning.outcome is Outcome.PROTECTED:
        return wording.say("prize-protected", name=name)
    return wording.say("prize-grey" if result.spot is Spot.HIDDEN else "prize-won", name=name)


def _penalties(result: Result, wording: Wording) -> list[str]:
    culprits: dict[str, list[str]] = {"penalty-lost": [], "penalty-none": [], "penalty-early": []}
    for verdict in result.verdicts:
        name = wording.name(verdict.player)
        if verdict.outcome is Outcome.WRONG:
            culprits["penalty-lost" if verdict.lost else "penalty-none"].append(name)
        elif verdict.outcome is Outcome.FALSE_START:
            culprits["penalty-early"].append(name)
    return [
        wording.say(message_id, names=wording.list(names), count=len(names))
        for message_id, names in culprits.items()
        if names
    ]


def _photo_finish(slaps: list[Verdict], wording: Wording) -> str:
    times = sorted(verdict.time for verdict in slaps)
    is_close = any(later - earlier <= 10 for earlier, later in pairwise(times))

    def entry(verdict: Verdict) -> str:
        ahead = wording.head_start(verdict.head_start)
        parts = (
            "✗" if verdict.outcome in _WRONG else "✓",
            wording.name(verdict.player),
            _slap_time(verdict, wording, exact=is_close),
            ahead and wording.say("with-head-start", time=ahead),
        )
        return " ".join(filter(None, parts))

    return "-# 📸 " + " · ".join(map(entry, slaps))
