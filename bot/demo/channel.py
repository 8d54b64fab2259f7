"""The demo's one channel: who is in it, what each of them sees, and what they do."""

import itertools
import secrets
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ..display.words import LANGUAGES, say
from ..simulator import Interaction, Json, RefusedError, World
from . import slash
from .actions import Action, ActionError, ChooseLanguage, Click, Dismiss, GiveCommand, React, Rename
from .languages import discord_locale, page_words
from .messages import custom_ids, is_private, page_message

Status = Literal["starting", "ready", "stopped"]

LONGEST_NAME = 32
_NAMES = ("Ana", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kai", "Lu")
_ONLY_IN_A_GAME = {"monos:deal", "monos:flip"}


@dataclass
class Visitor:
    user: int
    name: str
    language: str
    # What a tab shows to be this player again after a reload.
    key: str = field(default_factory=secrets.token_urlsafe)
    here: bool = True
    dismissed: set[str] = field(default_factory=set)


class DemoChannel:
    """Calls each of its `watchers` whenever someone's view may have changed."""

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.world = World(now)
        self._guild = self.world.add_guild()
        self.id = self.world.add_channel(self._guild)
        self.watchers: set[Callable[[], None]] = set()
        self._visitors: dict[str, Visitor] = {}
        self.status: Status = "starting"
        self.world.subscribe(lambda _: self._changed())

    def bot_started(self) -> None:
        self.status = "ready"
        if first := next((each for each in self._visitors.values() if each.here), None):
            self._start_a_game(first)
        self._changed()

    def bot_stopped(self) -> None:
        self.status = "stopped"
        self._changed()

    def enter(self, key: str, language: str) -> Visitor:
        """The player whose key this is, or else a new one who speaks `language`."""
        visitor = self._visitors.get(key)
        # A duplicated tab brings the key of one that is still open.
        if visitor is None or visitor.here:
            name = self._free_name()
            visitor = Visitor(
                self.world.add_user(self._guild, name, locale=discord_locale(language)),
                name,
                language,
            )
            self._visitors[visitor.key] = visitor
            if self.status == "ready":
                self._start_a_game(visitor)
        visitor.here = True
        self._changed()
        return visitor

    def leave(self, visitor: Visitor) -> None:
        visitor.here = False
        self._changed()

    def view(self, visitor: Visitor) -> Json:
        language = visitor.language
        return {
            "key": visitor.key,
            "name": visitor.name,
            "language": language,
            "languages": {code: say(code, "language-name") for code in LANGUAGES},
            "words": page_words(language),
            "status": self.status,
            "players": [{"name": each.name, "here": each.here} for each in self._visitors.values()],
            "commands": [command.menu_entry() for command in self._commands(visitor)],
            "messages": [page_message(message, language) for message in self._messages(visitor)],
        }

    def act(self, visitor: Visitor, action: Action) -> Interaction | None:
        """Do it, or raise `ActionError`. Returns the interaction that the bot should answer."""
        match action:
            case Rename(name=name):
                self._rename(visitor, name)
            case ChooseLanguage(language=language):
                if language not in LANGUAGES:
                    raise ActionError("demo-not-understood")
                visitor.language = language
                self.world.locales[visitor.user] = discord_locale(language)
            case Dismiss(message=message_id):
                if is_private(self._message(visitor, message_id)):
                    visitor.dismissed.add(message_id)
            case _:
                return self._play(visitor, action)
        self._changed()
        return None

    def _play(self, visitor: Visitor, action: Click | React | GiveCommand) -> Interaction | None:
        if self.status != "ready":
            raise ActionError("demo-not-ready")
        who_and_where = visitor.user, self.id
        try:
            match action:
                case GiveCommand(text=text):
                    command, options = slash.read(text, self._commands(visitor))
                    return self.world.command(*who_and_where, command.key, **options)
                case Click(message=message_id, custom_id=custom_id):
                    if custom_id not in custom_ids(self._message(visitor, message_id)):
                        raise ActionError("demo-gone")
                    return self.world.click(*who_and_where, int(message_id), custom_id)
                case React(message=message_id, emoji=emoji):
                    offered = self._message(visitor, message_id)["reactions"]
                    if all(each["emoji"]["name"] != emoji for each in offered):
                        raise ActionError("demo-gone")
                    self.world.react(*who_and_where, int(message_id), emoji)
                    return None
        except RefusedError:
            raise ActionError("demo-not-understood") from None

    def _rename(self, visitor: Visitor, typed: str) -> None:
        name = " ".join(typed.split())
        has_controls = any(unicodedata.category(letter) == "Cc" for letter in name)
        if has_controls or not 1 <= len(name) <= LONGEST_NAME:
            raise ActionError("demo-bad-name", most=LONGEST_NAME)
        # Commands pick a player by name.
        if name.casefold() in self._taken_names() - {visitor.name.casefold()}:
            raise ActionError("demo-name-taken", name=name)
        visitor.name = name
        self.world.rename(visitor.user, name)

    def _start_a_game(self, host: Visitor) -> None:
        buttons = (each for message in self._messages(host) for each in custom_ids(message))
        if _ONLY_IN_A_GAME.isdisjoint(buttons):
            self.world.command(host.user, self.id, "monos start")

    def _free_name(self) -> str:
        numbered = (f"{name}{lap}" for lap in itertools.count(2) for name in _NAMES)
        taken = self._taken_names()
        return next(
            name for name in itertools.chain(_NAMES, numbered) if name.casefold() not in taken
        )

    def _taken_names(self) -> set[str]:
        return {visitor.name.casefold() for visitor in self._visitors.values()}

    def _commands(self, visitor: Visitor) -> list[slash.SlashCommand]:
        users = {each.name: each.user for each in self._visitors.values()}
        return slash.localised(self.world.commands(), visitor.language, users)

    def _messages(self, visitor: Visitor) -> list[Json]:
        visible = self.world.messages(self.id, visitor.user)
        return [message for message in visible if message["id"] not in visitor.dismissed]

    def _message(self, visitor: Visitor, message_id: str) -> Json:
        for message in self._messages(visitor):
            if message["id"] == message_id:
                return message
        raise ActionError("demo-gone")

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()
