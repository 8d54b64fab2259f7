"""The page's own words, from each language's `demo.ftl`."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from discord import Locale
from fluent.runtime import FluentBundle, FluentResource
from fluent.syntax.ast import Message

_LOCALES = files("bot") / "locales"
_FALLBACK = "en"


class RefusalError(Exception):
    """Something that a page asked for and cannot have, with the message that says why."""

    def __init__(self, message_id: str, **values: object) -> None:
        super().__init__(message_id)
        self.message_id = message_id
        self.values = values


class Words:
    """One language's messages, and the locale that a Discord user of that language would have."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.locale = _discord_locale(language)
        resource = FluentResource((_LOCALES / language / "demo.ftl").read_text(encoding="utf-8"))
        self._bundle = FluentBundle([language], use_isolating=False)
        self._bundle.add_resource(resource)
        ids = [entry.id.name for entry in resource.body if isinstance(entry, Message)]
        self.all = {message_id: self.say(message_id) for message_id in ids}

    def say(self, message_id: str, **values: object) -> str:
        pattern = self._bundle.get_message(message_id).value
        assert pattern is not None
        return str(self._bundle.format_pattern(pattern, values)[0])


@cache
def languages() -> dict[str, Words]:
    found = (each.name for each in _LOCALES.iterdir() if (each / "demo.ftl").is_file())
    return {language: Words(language) for language in sorted(found)}


def best_words(preferences: Iterable[str]) -> Words:
    """The first language that we have among a browser's, such as `es-MX`; otherwise English."""
    known = languages()
    tags = (tag for preferred in preferences for tag in (preferred, preferred.split("-")[0]))
    return known[next((tag for tag in tags if tag in known), _FALLBACK)]


def _discord_locale(language: str) -> str:
    """Discord's name for a language: `es-ES` for `es`, `en-US` for `en`, but `fr` for `fr`."""
    regional = [each.value for each in Locale if each.value.startswith(f"{language}-")]
    home = f"{language}-{language.upper()}"
    return home if home in regional else next(iter(regional), language)
