"""The buttons, and their `custom_id`s. Those ids are public, and must never change."""

from typing import Any, TypeAlias

import discord
from discord import ButtonStyle, ui

from ..game.cards import PILE
from ..render import Face
from ..table.events import FLIP
from ..table.state import Round, Table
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

Row: TypeAlias = ui.ActionRow[ui.LayoutView]
_PER_ROW = 5


def button(
    custom_id: str,
    label: str,
    emoji: str | discord.PartialEmoji | None = None,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> ui.Button[Any]:
    return ui.Button(
        custom_id=custom_id, label=label, emoji=emoji, style=style, disabled=not enabled
    )


def stopped_view(*items: ui.Item[Any]) -> ui.LayoutView:
    """A stopped view is drawn but never stored, so discord.py holds nothing for a message."""
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def ids_on(message: discord.Message) -> set[str]:
    items = ui.LayoutView.from_message(message).walk_children()
    return {item.custom_id for item in items if isinstance(item, ui.Button) and item.custom_id}


def lobby_rows(wording: Wording) -> list[Row]:
    return [
        ui.ActionRow(
            button(JOIN, wording.say("button-join"), style=ButtonStyle.primary),
            button(LEAVE, wording.say("button-leave")),
            button(DEAL, wording.say("button-deal"), "🃏", ButtonStyle.success),
        ),
        ui.ActionRow(
            button(ADD_MONKEY, wording.say("button-add-monkey"), "🐒"),
            button(REMOVE_MONKEY, wording.say("button-remove-monkey")),
            button(RULES, wording.say("button-rules"), "📖"),
        ),
    ]


def table_rows(table: Table, wording: Wording) -> list[Row]:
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
    return [ui.ActionRow(*buttons[n : n + _PER_ROW]) for n in range(0, len(buttons), _PER_ROW)]


def rematch_row(wording: Wording) -> Row:
    return ui.ActionRow(button(REMATCH, wording.say("button-rematch"), "🔁", ButtonStyle.success))
