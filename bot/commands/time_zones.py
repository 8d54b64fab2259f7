"""Time zones' names, as people type them."""

import asyncio
import re
import unicodedata
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

MOST_SUGGESTIONS = 25
_EXAMPLES = ("UTC", "America/Los_Angeles", "America/Mexico_City", "Europe/Madrid", "Asia/Tokyo")


async def find_zone(typed: str, year: int) -> str | None:
    """By its whole name, or by its city if all the zones of that name keep the same time."""
    names, wanted = await asyncio.to_thread(_names), _fold(typed)
    if wanted in names:
        return names[wanted]
    # In "Etc/GMT+2" the sign is the opposite of what people mean by GMT+2.
    cities = [name for name in names.values() if not name.startswith("Etc/")]
    found = [name for name in cities if _fold(name.rpartition("/")[2]) == wanted]
    offsets = {
        tuple(ZoneInfo(name).utcoffset(datetime(year, month, 1)) for month in range(1, 13))
        for name in found
    }
    return found[0] if len(offsets) == 1 else None


async def suggest_zones(typed: str) -> list[str]:
    """Those whose city begins like it come first."""
    if not (wanted := _fold(typed)):
        return list(_EXAMPLES)
    names = await asyncio.to_thread(_names)
    found = [name for key, name in names.items() if wanted in key and not name.startswith("Etc/")]
    found.sort(key=lambda name: not _fold(name.rpartition("/")[2]).startswith(wanted))
    return found[:MOST_SUGGESTIONS]


@cache
def _names() -> dict[str, str]:
    """By their folded forms. It reads some hundreds of files."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {_fold(name): name for name in names}


def _fold(text: str) -> str:
    """Letters and digits alone, without accents, but a number keeps its sign."""
    return "".join(
        re.findall(r"[^\W_]|[+-](?=\s*\d)", unicodedata.normalize("NFKD", text.casefold()))
    )
