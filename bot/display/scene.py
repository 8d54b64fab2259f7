"""A table as a Scene for the renderer."""

from ..game import rules
from ..game.cards import Card, Cards
from ..render import GREY, Caption, Face, LabelledCard, Mark, Question, Scene, Tray
from ..table.state import Ended, Outcome, Paused, Result, Round, Table
from .names import visible
from .wording import Wording


def scene_of(table: Table, wording: Wording) -> Scene:
    game = table.dealt_game
    letters = game.letters
    result = table.history[-1] if table.history and not isinstance(table.phase, Round) else None
    marks = _marks(result) if result else {}
    champion = rules.champion(game)

    def labelled(cards: Cards) -> tuple[LabelledCard, ...]:
        return tuple(LabelledCard(Face(*c), letters[c], marks.get(c, Mark.NONE)) for c in cards)

    def tableau(number: int) -> Tray:
        seat = table.seats[number]
        username = visible(seat.player.username) if wording.features.names else ""
        names = (
            wording.plain_name(seat.player),
            username,
            wording.say("player", number=number + 1),
        )
        return Tray(
            names=tuple(filter(None, names)),
            cards=labelled(game.tableaux[number]),
            note=wording.head_start(seat.head_start),
            is_computer=seat.player.is_monkey,
            is_away=seat.away,
            has_turn=number == table.turn and not isinstance(table.phase, Ended),
            has_won=number == champion,
        )

    return Scene(
        panel=_panel(table, result, wording),
        grey=Face(game.grey_pose, GREY) if game.grey_stack else None,
        pile=Face(*game.pile[0]),
        centre=Tray((wording.say("centre"),), labelled(game.centre)),
        tableaux=tuple(map(tableau, range(len(table.seats)))),
        goal=rules.goal(game),
    )


def _marks(result: Result) -> dict[Card, Mark]:
    marks = {verdict.lost: Mark.LOST for verdict in result.verdicts if verdict.lost}
    return marks | {result.prize: Mark.WON} if result.prize else marks


def _panel(table: Table, result: Result | None, wording: Wording) -> Question | Caption:
    if isinstance(table.phase, Round):
        return Question(wording.say("picture-pose"), wording.say("picture-colour"))
    wanted = Face(*result.wanted) if result and not result.void else None
    return Caption(wording.say(_caption(table, result)), wanted)


def _caption(table: Table, result: Result | None) -> str:
    if isinstance(table.phase, Ended):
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
