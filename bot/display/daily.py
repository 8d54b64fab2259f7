"""The daily challenge's messages."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo

from discord import ButtonStyle
from discord.utils import format_dt

from ..daily.attempt import QUICK, Answer, AnswerKind, Attempt, Finish
from ..daily.challenge import FLIPS, Challenge
from ..days import date_of, start_of
from . import buttons, components
from .alt_text import board_alt_text, describe_centre
from .components import Component, Content, Picture
from .scene import centre_board, question_strip
from .text import flip_question
from .wording import CardWording
from .words import say

GO = buttons.DAILY + "go"
SHARE = buttons.DAILY + "share"
SLAP = buttons.DAILY + "slap:"

_EARLIEST_DAY = 10_000
_FLIP_NUMBER = re.compile(rf"(\d+)/{FLIPS}\b")
_LAST_ANSWER = {
    AnswerKind.RIGHT: "daily-right",
    AnswerKind.WRONG: "daily-wrong",
    AnswerKind.LEFT: "daily-left",
}


def offer(challenge: Challenge, attempt: Attempt, wording: CardWording) -> Content:
    """Below the cards it has a flip's lines and rows, so that they stay where they are at Go."""
    labels = challenge.flips[0].labels
    [centre] = describe_centre(labels, None, wording)
    terms = (
        wording.say("daily-continue", number=attempt.number)
        if attempt.has_begun
        else wording.say("daily-terms")
    )
    title = wording.say("daily-title", date=_date(challenge.day))
    go = components.button(GO, wording.say("daily-button-go"), "⏱️", ButtonStyle.success)
    _pile, *letters = buttons.slap_buttons(challenge.flips[0], wording, SLAP, enabled=False)
    return [
        _dated(f"### 🐒 {title}\n{wording.say('daily-rule')}\n-# {terms}", challenge.day),
        Picture(centre_board(labels, wording), centre)
        if wording.features.picture
        else components.text(centre),
        components.text(wording.say("daily-ready")),
        *components.rows([go, *letters]),
    ]


def flip(challenge: Challenge, attempt: Attempt, wording: CardWording) -> Content:
    """Every flip has the same pictures' sizes, lines and buttons, so that nothing moves."""
    game = challenge.flips[len(attempt.answers)]
    question = game.grey_pose, game.pile[0]
    sentences = describe_centre(game.labels, question, wording)
    cards: Content
    if wording.features.picture:
        cards = [
            Picture(question_strip(*question, wording), " ".join(sentences)),
            Picture(centre_board(game.labels, wording), board_alt_text(wording)),
        ]
    else:
        cards = [components.text("\n".join(sentences))]
    return [
        *cards,
        _dated(f"{_progress(attempt, wording)}\n{flip_question(game, wording)}", challenge.day),
        *components.rows(buttons.slap_buttons(game, wording, SLAP)),
    ]


def flip_number_in(texts: Iterable[str]) -> int | None:
    """Which flip a message shows. Its buttons cannot say, since their ids never change."""
    found = _FLIP_NUMBER.search("\n".join(texts))
    return int(found[1]) if found else None


def day_in(numbers: Iterable[int]) -> int | None:
    """Which day a message is for, by its components' ids. Version 0.2's messages do not say."""
    return min((number for number in numbers if number >= _EARLIEST_DAY), default=None)


def ending(
    attempt: Attempt, finish: Finish, day: int, now: datetime, zone: tzinfo, language: str
) -> Content:
    next_day = datetime.fromtimestamp(start_of(day + 1, zone) / 1000, UTC)
    parts = (say(language, "daily-part", seconds=answer.score / 1000) for answer in attempt.answers)
    lines = [
        f"## 🏁 {_seconds(attempt.score, language)}",
        _squares(attempt),
        "-# " + " + ".join(parts),
        "-# " + say(language, "daily-legend"),
        say(language, "daily-streak", count=finish.streak),
        say(language, "daily-place", place=finish.place, finishers=finish.finishers),
        say(language, "daily-next-is-open")
        if now >= next_day
        else say(language, "daily-next", when=format_dt(next_day, "R")),
    ]
    label = say(language, "daily-button-shared" if finish.is_shared else "daily-button-share")
    share = components.button(SHARE, label, "📣", ButtonStyle.primary, enabled=not finish.is_shared)
    return [components.container(_dated("\n".join(lines), day), components.row(share))]


def shared_text(attempt: Attempt, day: int, name: str, language: str) -> str:
    """Nothing in it says what any flip's answer was."""
    lines = (
        say(language, "daily-share", name=name, score=_seconds(attempt.score, language)),
        _squares(attempt),
        "-# " + say(language, "daily-invitation", date=_date(day)),
    )
    return "\n".join(lines)


def board_line(mark: str, name: str, score: int, language: str) -> str:
    return f"{mark} **{name}** · {_seconds(score, language)}"


def _dated(words: str, day: int) -> Component:
    """The message keeps its day, whatever becomes of the server's time zone."""
    return components.text(words) | {"id": day}


def _date(day: int) -> str:
    """Not one of Discord's timestamps, which would show the day before in the Americas."""
    return date_of(day).isoformat()


def _progress(attempt: Attempt, wording: CardWording) -> str:
    if attempt.answers:
        last = attempt.answers[-1]
        outcome = wording.say(_LAST_ANSWER[last.kind], time=_seconds(last.time, wording.language))
    else:
        outcome = wording.say("daily-first")
    return f"**{wording.say('daily-flip', number=attempt.number, flips=FLIPS)}** · {outcome}"


def _squares(attempt: Attempt) -> str:
    return "".join(map(_square, attempt.answers))


def _square(answer: Answer) -> str:
    if answer.kind is AnswerKind.WRONG:
        return "🟥"
    return "🟩" if answer.time < QUICK else "🟨"


def _seconds(milliseconds: int, language: str) -> str:
    """Unrounded, so that the flips add up to the score."""
    return say(language, "seconds-exact", seconds=milliseconds / 1000)
