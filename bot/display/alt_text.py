"""The whole table in words, so that it can be played without the picture."""

from collections.abc import Callable

from ..game.cards import Cards
from ..table.state import Ended, Player, Round, Table
from .names import shorten
from .wording import Wording

LIMIT = 1024
_NAME_LENGTHS = (32, 20, 12, 6)


def alt_text(table: Table, wording: Wording) -> str:
    """Names are shortened as far as it takes to fit Discord's limit."""

    def with_names_of(length: int) -> str:
        def name(player: Player) -> str:
            # A colon and a space introduce a tableau, so a name must not be able to forge one.
            return shorten(wording.plain_name(player).replace(": ", " "), length)

        return " ".join(describe(table, wording, name))

    for length in _NAME_LENGTHS:
        text = with_names_of(length)
        # Discord may count an emoji as two characters, as UTF-16 does.
        if len(text.encode("utf-16-le")) <= 2 * LIMIT:
            break
    return text


def describe(table: Table, wording: Wording, name: Callable[[Player], str]) -> list[str]:
    """One sentence each for the question or the turn, the pile, every tableau and the centre."""
    game = table.dealt_game
    letters = game.letters

    def holding(who: str, cards: Cards) -> str:
        listed = ", ".join(f"{letters[card]} {wording.card(card)}" for card in cards)
        return wording.say("alt-holding", who=who, cards=listed or wording.say("alt-none"))

    sentences = []
    if isinstance(table.phase, Round):
        sentences.append(wording.say("alt-grey", pose=wording.say(f"pose-{game.grey_pose}")))
    elif not isinstance(table.phase, Ended):
        sentences.append(wording.say("alt-next", name=name(table.seats[table.turn].player)))
    sentences.append(wording.say("alt-pile", card=wording.card(game.pile[0])))
    for seat, cards in zip(table.seats, game.tableaux, strict=True):
        sentences.append(holding(name(seat.player), cards))
    return [*sentences, holding(wording.say("centre"), game.centre)]
