"""Reads one of the bot's messages as a player with a screen reader would."""

import re
from functools import cached_property

from ..simulator import Json, text_of, walk

_BUTTON, _GALLERY = 2, 12
_NOT_HOLDINGS = ("Grey monkey", "Next to flip", "Pile")
_FACT = re.compile(
    rf"^(?:(?:{'|'.join(_NOT_HOLDINGS)}): .+|.+: (?:none|[A-Z] [\w ,]+))\.$", re.MULTILINE
)


class Screen:
    """A message's text and buttons, and the table as its English alt text tells it."""

    def __init__(self, message: Json) -> None:
        self.message = message
        self.id = int(message["id"])
        self.text = text_of(message)
        parts = list(walk(message))
        self.buttons: dict[str, Json] = {
            part["custom_id"]: part
            for part in parts
            if part["type"] == _BUTTON and "custom_id" in part
        }
        self.pictures: list[Json] = [
            item for part in parts if part["type"] == _GALLERY for item in part["items"]
        ]
        self.picture = next(iter(self.pictures), None)
        self.alt: str = self.picture.get("description") or "" if self.picture else ""

    def __str__(self) -> str:
        buttons = f"Buttons that can be pressed: {', '.join(self.enabled) or 'none'}"
        return "\n".join(filter(None, [self.text, self.alt, buttons]))

    @property
    def attachment_ids(self) -> list[str | None]:
        """One for each picture, in order. A picture whose file is gone has None."""
        return [picture["media"].get("attachment_id") for picture in self.pictures]

    @property
    def enabled(self) -> list[str]:
        return [name for name, button in self.buttons.items() if not button.get("disabled")]

    @property
    def reactions(self) -> list[str]:
        return [reaction["emoji"]["name"] for reaction in self.message.get("reactions", ())]

    @property
    def is_table(self) -> bool:
        """Whether this is a game's message, and not one of the host's."""
        if self.buttons.keys() & {"monos:deal", "monos:flip", "monos:rematch"}:
            return True
        return bool(self.message["components"]) and "`/monos start`" in self.text

    @property
    def in_lobby(self) -> bool:
        return "monos:deal" in self.buttons

    @property
    def in_round(self) -> bool:
        return "monos:slap:pile" in self.enabled

    @property
    def awaits_flip(self) -> bool:
        return "monos:flip" in self.enabled

    @property
    def is_paused(self) -> bool:
        return "Paused" in self.text

    @property
    def is_over(self) -> bool:
        return not self.in_lobby and "monos:flip" not in self.buttons

    @cached_property
    def facts(self) -> dict[str, str]:
        # With no picture, the same sentences stand in the text, one a line.
        sentences = self.alt or " ".join(_FACT.findall(self.text))
        return dict(re.findall(r"(.+?): (.+?)\.(?: |$)", sentences))

    @property
    def flipper(self) -> str | None:
        return self.facts.get("Next to flip")

    @cached_property
    def holdings(self) -> dict[str, dict[str, str]]:
        """Each tableau, then the centre, as {letter: "red running"}."""
        return {
            who: dict(card.split(" ", 1) for card in cards.split(", ") if card != "none")
            for who, cards in self.facts.items()
            if who not in _NOT_HOLDINGS
        }

    @property
    def cards(self) -> dict[str, str]:
        return {letter: card for held in self.holdings.values() for letter, card in held.items()}

    @property
    def answer(self) -> str:
        """The right slap: a card's letter, or "pile"."""
        if "Grey monkey" not in self.facts:
            raise AssertionError(f"No round is open, so flip first. The table shows:\n{self}")
        wanted = f"{self.facts['Pile'].split()[0]} {self.facts['Grey monkey']}"
        return next((letter for letter, card in self.cards.items() if card == wanted), "pile")

    @property
    def wrong(self) -> str:
        return next(target for target in ("pile", *self.cards) if target != self.answer)

    @property
    def winner(self) -> str | None:
        """Who won the last round."""
        return self._find(r"\*\*([^*]+)\*\* (?:won|stole|protected) ")

    @property
    def champion(self) -> str | None:
        """Who won the game."""
        return self._find(r"🏆 (.+) wins!")

    def _find(self, pattern: str) -> str | None:
        found = re.search(pattern, self.text)
        return found[1] if found else None


def reaction_for(target: str) -> str:
    """The emoji for a card's letter, "pile" or "flip"."""
    return {"pile": "✋", "flip": "🔄"}.get(target) or chr(0x1F1E6 + ord(target) - ord("A"))
