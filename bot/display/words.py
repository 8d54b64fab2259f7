"""Every word that players read, through Fluent. A language is a folder in `locales`."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from fluent.runtime import FluentBundle, FluentResource
from fluent.syntax.ast import Message, Resource

_LOCALES = Path(__file__).parents[1] / "locales"

DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted({file.parent.name for file in _LOCALES.glob("*/*.ftl")}))


def language_of(locale: object) -> str:
    """The nearest language to a Discord locale: `es-419` is Spanish, the unknown English."""
    name = str(locale)
    return next((n for n in (name, name.partition("-")[0]) if n in LANGUAGES), DEFAULT_LANGUAGE)


@lru_cache(maxsize=8192)
def say(language: str, message_id: str, /, **arguments: str | float) -> str:
    bundle = _bundle(language_of(language))
    if not bundle.has_message(message_id):
        bundle = _bundle(DEFAULT_LANGUAGE)
    pattern = bundle.get_message(message_id).value
    assert pattern is not None
    text, errors = bundle.format_pattern(pattern, arguments)
    if errors:
        raise errors[0]
    return str(text)


def say_list(language: str, items: list[str]) -> str:
    """Such as "Ana, Bo and Cy"."""
    *others, last = items
    if not others:
        return last
    # In Spanish, the word for "and" depends on the sound that follows it.
    initial = unicodedata.normalize("NFD", last)[0].upper()
    return say(language, "list", others=", ".join(others), last=last, initial=initial)


def message_ids(prefix: str) -> list[str]:
    entries = (entry for resource in _resources(DEFAULT_LANGUAGE) for entry in resource.body)
    ids = (entry.id.name for entry in entries if isinstance(entry, Message))
    return [message_id for message_id in ids if message_id.startswith(prefix)]


@cache
def _bundle(language: str) -> FluentBundle:
    # Fluent's isolation marks would end up in alt text; `names` isolates the names that need it.
    bundle = FluentBundle([language], use_isolating=False)
    for resource in _resources(language):
        bundle.add_resource(resource)
    return bundle


@cache
def _resources(language: str) -> list[Resource]:
    files = sorted((_LOCALES / language).glob("*.ftl"))
    return [FluentResource(file.read_text(encoding="utf-8")) for file in files]
