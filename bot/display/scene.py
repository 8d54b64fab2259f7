"""A table as the two scenes that the renderer draws: the strip, and the board under it."""

from collections.abc import Mapping

from ..game import rules
from ..game.cards import Card, Cards, Pose, Target
from ..render import Board, Caption, Face, LabelledCard, Mark, Question, Strip, Tray
from ..table.state import Ended, Ending, Level, Outcome, Paused, Result, Round, Table
from .wording import CardWording, Wording


def strip_of(table: Table, wording: Wording) -> Strip:
    if isinstance(table.phase, Round):
        return question_strip(table.dealt_game.grey_pose, table.dealt_game.pile[0], wording)
    result = table.history[-1] if table.history else None
    words = wording.say(_caption(table, result))
    if isinstance(table.phase, Paused):
        return Caption(words, mascot=Pose.SLEEPING)
    if result is None:
        return Caption(words)
    if result.void:
        return Caption(words, mascot=Pose.HANDSTAND)
    return Caption(words, Face(*result.wanted))


def question_strip(pose: Pose, pile: Card, wording: CardWording) -> Question:
    return Question(pose, Face(*pile), wording.say("picture-pose"), wording.say("picture-colour"))


def board_of(table: Table, wording: Wording) -> Board:
    """A flip does not change it, so the message can keep its picture."""
    game = table.dealt_game
    letters = game.letters
    result = table.history[-1] if table.history else None
    marks = _marks(result) if result else {}

    def labelled(cards: Cards) -> tuple[LabelledCard, ...]:
        return tuple(LabelledCard(Face(*c), letters[c], marks.get(c, Mark.NONE)) for c in cards)

    def tableau(number: int) -> Tray:
        seat = table.seats[number]
        is_asleep = seat.player.is_monkey and table.options.monkeys is Level.ASLEEP
        return Tray(
            name=wording.nameplate(seat.player),
            cards=labelled(game.tableaux[number]),
            note=wording.head_start(table.participant(seat.player).head_start),
            is_computer=seat.player.is_monkey and not is_asleep,
            is_away=seat.away or is_asleep,
            has_turn=number == table.turn and not isinstance(table.phase, Ended),
        )

    return Board(
        centre=Tray(wording.say("centre"), labelled(game.centre)),
        tableaux=tuple(map(tableau, range(len(table.seats)))),
        goal=rules.goal(game),
    )


def centre_board(labels: Mapping[Target, Card], wording: CardWording) -> Board:
    """A board with no tableaux."""
    cards = tuple(LabelledCard(Face(*card), letter) for letter, card in labels.items())
    return Board(Tray(wording.say("centre"), cards))


def _marks(result: Result) -> dict[Card, Mark]:
    marks = {verdict.lost: Mark.LOST for verdict in result.verdicts if verdict.lost}
    return marks | {result.prize: Mark.WON} if result.prize else marks


def _caption(table: Table, result: Result | None) -> str:
    if isinstance(table.phase, Ended) and table.phase.ending is not Ending.WON:
        return "picture-over"
    if isinstance(table.phase, Paused):
        return "picture-paused"
    if result is None:
        return "picture-ready"
    if result.void:
        return "picture-void"
    if result.spot is rules.Spot.HIDDEN:
        return "picture-hidden"
    if result.spot is rules.Spot.PILE_TOP:
        return "picture-pile-top"
    if result.winning is None:
        return "picture-missed"
    by_outcome = {Outcome.STOLE: "picture-stolen", Outcome.PROTECTED: "picture-protected"}
    return by_outcome.get(result.winning.outcome, "picture-centre")
