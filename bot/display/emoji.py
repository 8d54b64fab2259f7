"""The reactions that stand for targets."""

from collections.abc import Mapping

from discord import PartialEmoji

from ..game.cards import LETTERS, PILE, Target
from ..table.events import FLIP

_REGIONAL_A = ord("\N{REGIONAL INDICATOR SYMBOL LETTER A}")
REACTIONS: Mapping[Target, str] = {
    FLIP: "🔄",
    PILE: "✋",
    **{letter: chr(_REGIONAL_A + number) for number, letter in enumerate(LETTERS)},
}
_TARGETS = {emoji: target for target, emoji in REACTIONS.items()}


def target_of(emoji: PartialEmoji) -> Target | None:
    return None if emoji.id else _TARGETS.get(emoji.name.removesuffix("\N{VARIATION SELECTOR-16}"))
