"""A round's result in three lines: why, who, and the photo finish."""

from itertools import pairwise

from bot.display.voice import Voice
from bot.game.rules import Spot
from bot.table.state import Outcome, Result, SlapKind, Verdict
from render import Face

_WRONG = (Outcome.WRONG, Outcome.WRONG_TOO_LATE)


def result_lines(result: Result, voice: Voice) -> list[str]:
    if result.void:
        return [voice.say("result-void")]
    slaps = [verdict for verdict in result.verdicts if verdict.outcome is not Outcome.FALSE_START]
    lines = [_why(result, voice), " ".join((_prize(result, voice), *_penalties(result, voice)))]
    return [*lines, _photo_finish(slaps, voice)] if slaps else lines


def slap_time(verdict: Verdict, voice: Voice, *, exact: bool = False) -> str:
    time = voice.say("seconds-exact" if exact else "seconds", seconds=verdict.time / 1000)
    return f"≈{time}" if verdict.kind is SlapKind.REACTION else time


def _why(result: Result, voice: Voice) -> str:
    card = voice.card(result.wanted)
    why = voice.say(
        f"why-{result.spot}",
        card=card[0].upper() + card[1:],
        letter=result.answer,
        owner=voice.name(result.owner) if result.owner else "",
    )
    return f"{voice.icon(Face(*result.wanted))} {why}".lstrip()


def _prize(result: Result, voice: Voice) -> str:
    if (winning := result.winning) is None:
        return voice.say("prize-nobody")
    name = voice.name(winning.player)
    if winning.outcome is Outcome.STOLE:
        return voice.say("prize-stolen", name=name)
    if winning.outcome is Outcome.PROTECTED:
        return voice.say("prize-protected", name=name)
    return voice.say("prize-grey" if result.spot is Spot.HIDDEN else "prize-won", name=name)


def _penalties(result: Result, voice: Voice) -> list[str]:
    culprits: dict[str, list[str]] = {"penalty-lost": [], "penalty-none": [], "penalty-early": []}
    for verdict in result.verdicts:
        name = voice.name(verdict.player)
        if verdict.outcome is Outcome.WRONG:
            culprits["penalty-lost" if verdict.lost else "penalty-none"].append(name)
        elif verdict.outcome is Outcome.FALSE_START:
            culprits["penalty-early"].append(name)
    return [
        voice.say(message_id, names=voice.list(names), count=len(names))
        for message_id, names in culprits.items()
        if names
    ]


def _photo_finish(slaps: list[Verdict], voice: Voice) -> str:
    times = sorted(verdict.time for verdict in slaps)
    is_close = any(later - earlier <= 10 for earlier, later in pairwise(times))

    def entry(verdict: Verdict) -> str:
        ahead = voice.head_start(verdict.head_start)
        parts = (
            "✗" if verdict.outcome in _WRONG else "✓",
            voice.name(verdict.player),
            slap_time(verdict, voice, exact=is_close),
            ahead and voice.say("with-head-start", time=ahead),
        )
        return " ".join(filter(None, parts))

    return "-# 📸 " + " · ".join(map(entry, slaps))
