"""Slash commands as one player sees them: a menu to tap, and a reader for what was typed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind

from ..display.words import say
from ..simulator import Json
from .actions import ActionError
from .languages import discord_locale

_NUMBER_STEPS = 4


@dataclass(frozen=True)
class SlashOption:
    key: str
    name: str
    description: str
    required: bool
    # What the menu offers: the value behind each label.
    choices: Mapping[str, object]
    # For a number, which need not be one of those offered.
    limits: tuple[float, float] | None

    def value(self, text: str) -> object | None:
        """What `text` means for this option, if anything."""
        if self.limits:
            is_number = re.fullmatch(r"\d*[.,]?\d+", text)
            number = float(text.replace(",", ".")) if is_number else None
            least, most = self.limits
            return number if number is not None and least <= number <= most else None
        for label, value in self.choices.items():
            spellings = (label, f"@{label}", str(value))
            if _fold(text) in map(_fold, spellings):
                return self.choices.get(text, value)
        return None

    def require(self, text: str) -> object:
        if (value := self.value(text)) is not None:
            return value
        if self.limits:
            least, most = self.limits
            raise ActionError("demo-bad-number", option=self.name, least=least, most=most)
        raise ActionError("demo-bad-choice", option=self.name, choices=", ".join(self.choices))


@dataclass(frozen=True)
class SlashCommand:
    key: str
    name: str
    description: str
    options: tuple[SlashOption, ...]

    def menu_entry(self) -> Json:
        options = [
            {"name": each.name, "description": each.description, "choices": list(each.choices)}
            for each in self.options
        ]
        return {"name": f"/{self.name}", "description": self.description, "options": options}

    def values(self, text: str) -> dict[str, object]:
        """Read `name:value` pairs. Bare values fill required options, then any that they fit."""
        named = {name.lower(): each for each in self.options for name in (each.key, each.name)}
        names = "|".join(map(re.escape, named))
        bare, *pairs = re.split(rf"(?ai)(?:^| )({names}):", text) if named else [text]
        values = {}
        for name, given in zip(pairs[::2], pairs[1::2], strict=True):
            option = named[name.lower()]
            values[option.key] = option.require(given.strip())
        for word in bare.split():
            free = (each for each in self.options if each.key not in values)
            fits = (each for each in free if each.required or each.value(word) is not None)
            fitting = next(fits, None)
            if fitting is None:
                raise ActionError("demo-unknown-option", text=word)
            values[fitting.key] = fitting.require(word)
        for option in self.options:
            if option.required and option.key not in values:
                raise ActionError("demo-missing-option", option=option.name)
        return values


def localised(
    synced: Sequence[Json], language: str, users: Mapping[str, object]
) -> list[SlashCommand]:
    """The subcommands that the bot has registered, in one player's language."""

    def local(data: Json, field: str) -> str:
        return str(
            (data.get(f"{field}_localizations") or {}).get(discord_locale(language), data[field])
        )

    def option(data: Json) -> SlashOption:
        limits = None
        choices: Mapping[str, object]
        match Kind(data["type"]):
            case Kind.boolean:
                choices = {say(language, "demo-yes"): True, say(language, "demo-no"): False}
            case Kind.user:
                choices = users
            case Kind.number:
                limits = (data["min_value"], data["max_value"])
                choices = {f"{number:g}": number for number in _steps(*limits)}
            case _:
                choices = {local(choice, "name"): choice["value"] for choice in data["choices"]}
        name, description = local(data, "name"), local(data, "description")
        return SlashOption(
            data["name"], name, description, data.get("required", False), choices, limits
        )

    return [
        SlashCommand(
            key=f"{group['name']} {command['name']}",
            name=f"{local(group, 'name')} {local(command, 'name')}",
            description=local(command, "description"),
            options=tuple(map(option, command.get("options", ()))),
        )
        for group in synced
        for command in group["options"]
    ]


def read(text: str, commands: list[SlashCommand]) -> tuple[SlashCommand, dict[str, object]]:
    """The command that `text` gives, by its local or its English name, and its options' values."""
    parts = text.removeprefix("/").split()
    typed = _fold(" ".join(parts[:2]))
    for command in commands:
        if typed in (_fold(command.name), command.key):
            return command, command.values(" ".join(parts[2:]))
    raise ActionError("demo-unknown-command")


def _steps(least: float, most: float) -> Iterator[float]:
    return (least + (most - least) * step / _NUMBER_STEPS for step in range(_NUMBER_STEPS + 1))


def _fold(text: str) -> str:
    """Without capitals or accents, which people leave out when they type."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
