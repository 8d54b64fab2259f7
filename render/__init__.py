"""Draws a table: a Scene in, a PNG out."""

from render.frame import draw, warm_up
from render.lesson import draw_lesson
from render.scene import (
    COLOURS,
    GREY,
    POSES,
    Caption,
    Face,
    LabelledCard,
    Lesson,
    Mark,
    Question,
    Scene,
    Tray,
)
from render.stored import emoji_png

__all__ = [
    "COLOURS",
    "GREY",
    "POSES",
    "Caption",
    "Face",
    "LabelledCard",
    "Lesson",
    "Mark",
    "Question",
    "Scene",
    "Tray",
    "draw",
    "draw_lesson",
    "emoji_png",
    "warm_up",
]
