"""The buttons, and their `custom_id`s. Those ids are public, and must never change."""

from discord import ButtonStyle

from ..game.cards import PILE, Game
from ..render import Face
from ..table.events import FLIP
from ..table.state import Options, Round, Table
from .components import Component, button, row, rows
from .emoji import REACTIONS
from .wording import CardWording, Wording

PREFIX = "monos:"
JOIN = "monos:join"
LEAVE = "monos:leave"
ADD_MONKEY = "monos:add-monkey"
REMOVE_MONKEY = "monos:remove-monkey"
RULES = "monos:rules"
DEAL = "monos:deal"
FLIP_CARD = "monos:flip"
SLAP = "monos:slap:"
REMATCH = "monos:rematch"
OPTION_DECK = "monos:option:deck"
OPTION_MONKEYS = "monos:option:monkeys"
OPTION_REACTIONS = "monos:option:reactions"
OPTION_EVEN = "monos:option:even"
OPTION_LANGUAGE = "monos:option:language"
FORGET = "monos:forget"
KEEP = "monos:keep"
RESET = "monos:reset"
DAILY = "monos:daily:"


def lobby_rows(wording: Wording) -> list[Component]:
    return [
        row(
            button(JOIN, wording.say("button-join"), style=ButtonStyle.primary),
            button(LEAVE, wording.say("button-leave")),
            button(DEAL, wording.say("button-deal"), "🃏", ButtonStyle.success),
        ),
        row(
            button(ADD_MONKEY, wording.say("button-add-monkey"), "🐒"),
            button(REMOVE_MONKEY, wording.say("button-remove-monkey")),
            button(RULES, wording.say("button-rules"), "📖"),
        ),
    ]


def option_row(options: Options, wording: Wording) -> Component:
    """Each button shows its option's value."""
    reactions = "button-reactions-on" if options.reactions else "button-reactions-off"
    return row(
        button(OPTION_DECK, wording.say(f"deck-{options.deck}")),
        button(OPTION_MONKEYS, wording.say(f"monkeys-{options.monkeys}")),
        button(OPTION_REACTIONS, wording.say(reactions)),
        button(OPTION_EVEN, wording.say("button-even-on" if options.even else "button-even-off")),
        button(OPTION_LANGUAGE, wording.say("language-name"), "🌐"),
    )


def table_rows(table: Table, wording: Wording) -> list[Component]:
    """Flip, Pile, then the cards in letter order. A flip changes only which are enabled."""
    slapping = isinstance(table.phase, Round)
    label = wording.say("button-flip")
    flip = button(FLIP_CARD, label, REACTIONS[FLIP], ButtonStyle.success, enabled=not slapping)
    return rows([flip, *slap_buttons(table.dealt_game, wording, enabled=slapping)])


def slap_buttons(
    game: Game, wording: CardWording, prefix: str = SLAP, *, enabled: bool = True
) -> list[Component]:
    pile = wording.say("pile")
    buttons = [button(prefix + PILE, pile, REACTIONS[PILE], ButtonStyle.primary, enabled=enabled)]
    for letter, card in game.labels.items():
        emoji = wording.features.emoji.get(Face(*card))
        label = letter if emoji else f"{letter} {wording.card(card)}"
        buttons.append(button(prefix + letter, label, emoji, enabled=enabled))
    return buttons


def rematch_row(wording: Wording) -> Component:
    return row(button(REMATCH, wording.say("button-rematch"), "🔁", ButtonStyle.success))
