"""The whole table in words, so that it can be played without the picture."""

from collections.abc import Callable

from bot.display.names import shorten
from bot.display.voice import Voice
from bot.game.cards import Cards
from bot.table.state import Ended, Player, Round, Table

LIMIT = 1024
_NAME_LENGTHS = (32, 20, 12, 6)


def alt_text(table: Table, voice: Voice) -> str:
    """Names are shortened as far as it takes to fit Discord's limit."""

    def with_names_of(length: int) -> str:
        def name(player: Player) -> str:
            # A colon and a space introduce a tableau, so a name must not be able to forge one.
            return shorten(voice.plain_name(player).replace(": ", " "), length)

        return " ".join(describe(table, voice, name))

    for length in _NAME_LENGTHS:
        text = with_names_of(length)
        # Discord may count an emoji as two characters, as UTF-16 does.
        if len(text.encode("utf-16-le")) <= 2 * LIMIT:
            break
    return text


def describe(table: Table, voice: Voice, name: Callable[[Player], str]) -> list[str]:
    """One sentence each for the question or the turn, the pile, every tableau and the centre."""
    game = table.cards
    letters = game.letters

    def holding(who: str, cards: Cards) -> str:
        listed = ", ".join(f"{letters[card]} {voice.card(card)}" for card in cards)
        return voice.say("alt-holding", who=who, cards=listed or voice.say("alt-none"))

    sentences = []
    if isinstance(table.phase, Round):
        sentences.append(voice.say("alt-grey", pose=voice.say(f"pose-{game.grey_pose}")))
    elif not isinstance(table.phase, Ended):
        sentences.append(voice.say("alt-next", name=name(table.seats[table.turn].player)))
    sentences.append(voice.say("alt-pile", card=voice.card(game.pile[0])))
    for seat, cards in zip(table.seats, game.tableaux, strict=True):
        sentences.append(holding(name(seat.player), cards))
    return [*sentences, holding(voice.say("centre"), game.centre)]
