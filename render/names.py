"""Turns any name into one that the font can draw."""

import re
import unicodedata

from .stored import drawable_characters

# Small capitals, and letters in squares or circles, which normalising leaves as they are.
_STYLED_LETTER = re.compile(r"LATIN (?:(SMALL )|CAPITAL )?LETTER (?:SMALL CAPITAL )?([A-Z])\b")
_LONGEST = 64


def legible(name: str) -> str:
    """What can be drawn of a name, or nothing if that is half of its letters or fewer."""
    kept, lost = _keep_drawable(name)
    return kept if sum(map(str.isalnum, kept)) > lost else ""


def drawable(text: str) -> str:
    """The text on one line, without what the font lacks."""
    return _keep_drawable(text)[0]


def _keep_drawable(text: str) -> tuple[str, int]:
    """What can be drawn, and how many letters and digits cannot."""
    covered = drawable_characters()
    kept, lost = [], 0
    # Normalising would turn a shortened name's ellipsis into three full stops.
    for character in "…".join(unicodedata.normalize("NFKC", part) for part in text.split("…")):
        if character.isspace() or character in covered:
            kept.append(character)
        elif letter := _plain_letter(character):
            kept.append(letter)
        elif character.isalnum():
            lost += 1
    return " ".join("".join(kept).split())[:_LONGEST], lost


def _plain_letter(character: str) -> str | None:
    # Accents and the invisible tags inside flags are named after letters too.
    if unicodedata.category(character)[0] not in "LS":
        return None
    if not (styled := _STYLED_LETTER.search(unicodedata.name(character, ""))):
        return None
    return styled[2].lower() if styled[1] else styled[2]
