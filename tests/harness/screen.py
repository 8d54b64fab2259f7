"""Reads one of the bot's messages as a player with a screen reader would."""

import re
from functools import cached_property

BUTTON, TEXT, GALLERY = 2, 10, 12


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Screen:
    """A message's text and buttons, and the table as its English alt text tells it."""

    def __init__(self, message):
        self.message = message
        self.id = int(message["id"])
        parts = list(walk(message.get("components", ())))
        texts = [message.get("content"), *(p["content"] for p in parts if p["type"] == TEXT)]
        self.text = "\n".join(filter(None, texts))
        self.buttons = {part["custom_id"]: part for part in parts if part["type"] == BUTTON}
        self.pictures = [item for p in parts if p["type"] == GALLERY for item in p["items"]]
        self.picture = next(iter(self.pictures), None)
        self.alt = self.picture["description"] if self.picture else ""

    @property
    def attachment_ids(self):
        """One for each picture, in order. A picture whose file is gone has None."""
        return [picture["media"].get("attachment_id") for picture in self.pictures]

    @property
    def enabled(self):
        return [custom_id for custom_id, b in self.buttons.items() if not b.get("disabled")]

    @property
    def reactions(self):
        return [reaction["emoji"]["name"] for reaction in self.message.get("reactions", ())]

    @property
    def in_lobby(self):
        return "monos:deal" in self.buttons

    @property
    def in_round(self):
        return "monos:slap:pile" in self.enabled

    @property
    def awaits_flip(self):
        return "monos:flip" in self.enabled

    @property
    def is_paused(self):
        return "Paused" in self.text

    @property
    def is_over(self):
        return not self.in_lobby and "monos:flip" not in self.buttons

    @cached_property
    def facts(self):
        # With no picture, the same sentences stand in the text, one a line.
        sentences = self.alt or " ".join(re.findall(r"^[\w ]+: [\w ,]+\.$", self.text, re.M))
        return dict(re.findall(r"(.+?): (.+?)\.(?: |$)", sentences))

    @property
    def flipper(self):
        return self.facts.get("Next to flip")

    @cached_property
    def holdings(self):
        """Each tableau, then the centre, as {letter: "red running"}."""
        return {
            who: dict(card.split(" ", 1) for card in cards.split(", ") if card != "none")
            for who, cards in self.facts.items()
            if who not in ("Grey monkey", "Next to flip", "Pile")
        }

    @property
    def cards(self):
        return {letter: card for held in self.holdings.values() for letter, card in held.items()}

    @property
    def answer(self):
        wanted = f"{self.facts['Pile'].split()[0]} {self.facts['Grey monkey']}"
        return next((letter for letter, card in self.cards.items() if card == wanted), "pile")

    @property
    def wrong(self):
        return next(target for target in ("pile", *self.cards) if target != self.answer)

    @property
    def winner(self):
        """Who won the last round."""
        return self._find(r"\*\*([^*]+)\*\* (?:won|stole|protected) ")

    @property
    def champion(self):
        return self._find(r"🏆 (.+) wins!")

    def _find(self, pattern):
        found = re.search(pattern, self.text)
        return found and found[1]


def reaction_for(target):
    return {"pile": "✋", "flip": "🔄"}.get(target) or chr(0x1F1E6 + ord(target) - ord("A"))
