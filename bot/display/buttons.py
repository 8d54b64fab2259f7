"""The buttons, and their `custom_id`s. Those ids are public, and must never change."""

from discord import ButtonStyle

from ..game.cards import PILE
from ..render import Face
from ..table.events import FLIP
from ..table.state import Round, Table
from .components import Component, button, row, rows
from .emoji import REACTIONS
from .wording import Wording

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


def table_rows(table: Table, wording: Wording) -> list[Component]:
    """Flip, Pile, then the cards in letter order. A flip changes only which are enabled."""
    slapping = isinstance(table.phase, Round)
    flip, pile = wording.say("button-flip"), wording.say("pile")
    buttons = [
        button(FLIP_CARD, flip, REACTIONS[FLIP], ButtonStyle.success, enabled=not slapping),
        button(SLAP + PILE, pile, REACTIONS[PILE], ButtonStyle.primary, enabled=slapping),
    ]
    for letter, card in table.dealt_game.labels.items():
        emoji = wording.features.emoji.get(Face(*card))
        label = letter if emoji else f"{letter} {wording.card(card)}"
        buttons.append(button(SLAP + letter, label, emoji, enabled=slapping))
    return rows(buttons)


def rematch_row(wording: Wording) -> Component:
    return row(button(REMATCH, wording.say("button-rematch"), "🔁", ButtonStyle.success))
