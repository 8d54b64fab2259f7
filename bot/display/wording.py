"""How one table speaks: its language, and what it calls its players and cards."""

from dataclasses import dataclass, field

from ..game.cards import Card
from ..render import Face
from ..table.state import Player, Table
from .emoji import CardEmoji
from .names import as_markdown, visible
from .words import say, say_list


@dataclass(frozen=True, slots=True)
class DisplayFeatures:
    """What a frame may use. Each can be dropped if Discord will not take it."""

    emoji: CardEmoji = field(default_factory=dict)
    picture: bool = True
    names: bool = True


class CardWording:
    """The words and emoji that need no table."""

    def __init__(self, language: str, features: DisplayFeatures) -> None:
        self.language = language
        self.features = features

    def say(self, message_id: str, /, **arguments: str | float) -> str:
        return say(self.language, message_id, **arguments)

    def list(self, items: list[str]) -> str:
        return say_list(self.language, items)

    def card(self, card: Card) -> str:
        colour, pose = self.say(f"colour-{card.colour}"), self.say(f"pose-{card.pose}")
        return self.say("card", colour=colour, pose=pose)

    def icon(self, face: Face) -> str:
        return str(self.features.emoji.get(face, ""))


class Wording(CardWording):
    def __init__(self, table: Table, features: DisplayFeatures) -> None:
        super().__init__(table.options.language, features)
        self._names: dict[Player, str] = {}
        # Nobody may pass for the centre, the pile, a monkey or another player.
        self._taken = {self.say("centre"), self.say("pile")}
        self._taken.update(seat.player.name for seat in table.seats if seat.player.is_monkey)
        for seat in table.seats:
            self.plain_name(seat.player)

    def plain_name(self, player: Player) -> str:
        if player.is_monkey:
            return player.name
        if player not in self._names:
            own = map(visible, (player.name, player.username)) if self.features.names else ()
            name = next((name for name in own if name and name not in self._taken), None)
            self._names[player] = name or self.say("player", number=len(self._names) + 1)
            self._taken.add(self._names[player])
        return self._names[player]

    def name(self, player: Player) -> str:
        """For the text of a message."""
        return as_markdown(self.plain_name(player))

    def head_start(self, milliseconds: int) -> str:
        return self.say("head-start", seconds=milliseconds / 1000) if milliseconds else ""
