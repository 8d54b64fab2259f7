"""Makes text that anyone could have typed safe to show, and says what it reads as."""

import re
import string
import unicodedata
from functools import lru_cache

_JOINER = "\N{ZERO WIDTH JOINER}"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
# Unicode files these as letters or symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
_MOST_STACKED_MARKS = 3
_SILENT_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Cyrillic and Greek letters, and digits, that pass for a Latin letter in one case or the other.
_LOOKALIKES = str.maketrans("авекмнорстухѕіјαβεζηικμνορτυχ0l1", "abekmhopctyxsijabezhikmnoptyxoii")
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


@lru_cache(maxsize=4096)
def visible(name: str) -> str:
    """Without control characters, direction marks or towers of accents. Empty if nothing shows."""
    kept, stacked = [], 0
    for character in " ".join(name.split()):
        category = unicodedata.category(character)
        if character in _BLANKS or (category in _UNPRINTABLE and character != _JOINER):
            continue
        stacked = stacked + 1 if category.startswith("M") else 0
        if stacked <= _MOST_STACKED_MARKS:
            kept.append(character)
    shows = any(unicodedata.category(character)[0] in "LNPS" for character in kept)
    return "".join(kept).strip() if shows else ""


def shorten(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1].rstrip(f" {_JOINER}") + "…"


def width(text: str) -> float:
    """A guess, in ordinary letters, since each device has its own font."""

    def of(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF":
            return 2
        return 1.5 if character.isupper() or character in "mw@…" else 1

    return sum(map(of, text))


def reading(name: str) -> str:
    """Equal for names that differ only in case, spacing, punctuation or lookalike letters."""
    plain = _SILENT_MARKS.sub("", unicodedata.normalize("NFKC", name)).casefold()
    read = "".join(each for each in plain if unicodedata.category(each)[0] in "LMNS")
    return read.translate(_LOOKALIKES) or plain


@lru_cache(maxsize=4096)
def as_markdown(name: str) -> str:
    """A visible name as Discord text that formats, links and mentions nothing."""
    # discord.py's own escaping leaves links, channel mentions and timestamps alive.
    text = _PUNCTUATION.sub(r"\\\g<0>", name)
    text = text.replace("@", "@\N{ZERO WIDTH SPACE}")
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in name):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text
