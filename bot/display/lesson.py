"""How to play: one picture and a few lines."""

from dataclasses import fields

from ..render import Lesson
from .components import Component, Content, Picture, text
from .words import say


def rules_text(language: str) -> Component:
    return text(say(language, "rules"))


def lesson(language: str, *, picture: bool) -> Content:
    if not picture:
        return [rules_text(language)]
    words = {part.name: say(language, f"lesson-{part.name}") for part in fields(Lesson)}
    return [Picture(Lesson(**words), say(language, "rules-alt")), rules_text(language)]
