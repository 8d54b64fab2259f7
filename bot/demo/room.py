"""The demo's one channel: who is in it, what each of them sees, and what they do."""

import itertools
import secrets
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ..simulator import Interaction, Json, RefusedError, World
from . import slash
from .actions import Action, ChooseLanguage, Click, Dismiss, GiveCommand, React, Rename
from .shown import custom_ids, is_private, shown
from .words import RefusalError, Words, languages

Status = Literal["starting", "ready", "stopped"]

LONGEST_NAME = 32
_NAMES = ("Ana", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kai", "Lu")
_ONLY_IN_A_GAME = {"monos:deal", "monos:flip"}


@dataclass
class Player:
    user: int
    name: str
    words: Words
    # What a tab shows to be this player again after a reload.
    key: str = field(default_factory=secrets.token_urlsafe)
    here: bool = True
    dismissed: set[str] = field(default_factory=set)


class Room:
    """Calls each of its `watchers` whenever someone's view may have changed."""

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.world = World(now)
        self._guild = self.world.add_guild()
        self.channel = self.world.add_channel(self._guild)
        self.watchers: set[Callable[[], None]] = set()
        self._players: dict[str, Player] = {}
        self.status: Status = "starting"
        self.world.subscribe(lambda _: self._changed())

    def bot_started(self) -> None:
        self.status = "ready"
        if first := next((each for each in self._players.values() if each.here), None):
            self._start_a_game(first)
        self._changed()

    def bot_stopped(self) -> None:
        self.status = "stopped"
        self._changed()

    def enter(self, key: str, words: Words) -> Player:
        """The player whose key this is, or else a new one who speaks `words`."""
        player = self._players.get(key)
        # A duplicated tab brings the key of one that is still open.
        if player is None or player.here:
            name = self._free_name()
            player = Player(
                self.world.add_user(self._guild, name, locale=words.locale), name, words
            )
            self._players[player.key] = player
            if self.status == "ready":
                self._start_a_game(player)
        player.here = True
        self._changed()
        return player

    def leave(self, player: Player) -> None:
        player.here = False
        self._changed()

    def view(self, player: Player) -> Json:
        words = player.words
        return {
            "key": player.key,
            "name": player.name,
            "language": words.language,
            "languages": {
                code: each.say("demo-language-name") for code, each in languages().items()
            },
            "words": words.all,
            "status": self.status,
            "players": [{"name": each.name, "here": each.here} for each in self._players.values()],
            "commands": [command.menu_entry() for command in self._commands(player)],
            "messages": [shown(message, words) for message in self._messages(player)],
        }

    def act(self, player: Player, action: Action) -> Interaction | None:
        """Do it, or raise `RefusalError`. Returns the interaction that the bot should answer."""
        match action:
            case Rename(name=name):
                self._rename(player, name)
            case ChooseLanguage(language=language):
                if language not in languages():
                    raise RefusalError("demo-not-understood")
                player.words = languages()[language]
                self.world.locales[player.user] = player.words.locale
            case Dismiss(message=message_id):
                if is_private(self._message(player, message_id)):
                    player.dismissed.add(message_id)
            case _:
                return self._play(player, action)
        self._changed()
        return None

    def _play(self, player: Player, action: Click | React | GiveCommand) -> Interaction | None:
        if self.status != "ready":
            raise RefusalError("demo-not-ready")
        who_and_where = player.user, self.channel
        try:
            match action:
                case GiveCommand(text=text):
                    command, options = slash.read(text, self._commands(player))
                    return self.world.command(*who_and_where, command.key, **options)
                case Click(message=message_id, custom_id=custom_id):
                    if custom_id not in custom_ids(self._message(player, message_id)):
                        raise RefusalError("demo-gone")
                    return self.world.click(*who_and_where, int(message_id), custom_id)
                case React(message=message_id, emoji=emoji):
                    offered = self._message(player, message_id)["reactions"]
                    if all(each["emoji"]["name"] != emoji for each in offered):
                        raise RefusalError("demo-gone")
                    self.world.react(*who_and_where, int(message_id), emoji)
                    return None
        except RefusedError:
            raise RefusalError("demo-not-understood") from None

    def _rename(self, player: Player, typed: str) -> None:
        name = " ".join(typed.split())
        has_controls = any(unicodedata.category(letter) == "Cc" for letter in name)
        if has_controls or not 1 <= len(name) <= LONGEST_NAME:
            raise RefusalError("demo-bad-name", most=LONGEST_NAME)
        # Commands pick a player by name.
        if name.casefold() in self._taken_names() - {player.name.casefold()}:
            raise RefusalError("demo-name-taken", name=name)
        player.name = name
        self.world.rename(player.user, name)

    def _start_a_game(self, host: Player) -> None:
        buttons = (each for message in self._messages(host) for each in custom_ids(message))
        if _ONLY_IN_A_GAME.isdisjoint(buttons):
            self.world.command(host.user, self.channel, "monos start")

    def _free_name(self) -> str:
        numbered = (f"{name}{lap}" for lap in itertools.count(2) for name in _NAMES)
        taken = self._taken_names()
        return next(
            name for name in itertools.chain(_NAMES, numbered) if name.casefold() not in taken
        )

    def _taken_names(self) -> set[str]:
        return {player.name.casefold() for player in self._players.values()}

    def _commands(self, player: Player) -> list[slash.Command]:
        users = {each.name: each.user for each in self._players.values()}
        return slash.localised(self.world.commands(), player.words, users)

    def _messages(self, player: Player) -> list[Json]:
        visible = self.world.messages(self.channel, player.user)
        return [message for message in visible if message["id"] not in player.dismissed]

    def _message(self, player: Player, message_id: str) -> Json:
        for message in self._messages(player):
            if message["id"] == message_id:
                return message
        raise RefusalError("demo-gone")

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()
