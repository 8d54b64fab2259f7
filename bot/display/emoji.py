"""The emoji that stand for targets and for cards."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import TypeAlias

from discord import PartialEmoji

from ..game.cards import LETTERS, PILE, Target
from ..render import COLOURS, GREY, POSES, Face, emoji_png
from ..table.events import FLIP

CardEmoji: TypeAlias = Mapping[Face, PartialEmoji]
"""Either every face has one, or none has."""

_OUR_NAME = re.compile(rf"monos_({'|'.join((*COLOURS, GREY))})_({'|'.join(POSES)})_[0-9a-f]{{8}}")

_REGIONAL_A = ord("\N{REGIONAL INDICATOR SYMBOL LETTER A}")
REACTIONS: Mapping[Target, str] = {
    FLIP: "🔄",
    PILE: "✋",
    **{letter: chr(_REGIONAL_A + number) for number, letter in enumerate(LETTERS)},
}
_TARGETS = {emoji: target for target, emoji in REACTIONS.items()}


def target_of(emoji: PartialEmoji) -> Target | None:
    return None if emoji.id else _TARGETS.get(emoji.name.removesuffix("\N{VARIATION SELECTOR-16}"))


def emoji_name(face: Face) -> str:
    """The name holds a hash of the picture, so that changed art is seen to be missing."""
    return f"monos_{face.colour}_{face.pose}_{sha256(emoji_png(face)).hexdigest()[:8]}"


def is_ours(name: str) -> bool:
    """Whether some version of Monos made this emoji. A host's own may share the prefix."""
    return _OUR_NAME.fullmatch(name) is not None
