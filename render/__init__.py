"""Draws a table: a Scene in, a PNG out."""

from .frame import draw, warm_up
from .lesson import draw_lesson
from .scene import (
    COLOURS,
    FACES,
    GREY,
    POSES,
    Board,
    Caption,
    Face,
    LabelledCard,
    Lesson,
    Mark,
    Question,
    Scene,
    Strip,
    Tray,
)
from .stored import emoji_png

__all__ = [
    "COLOURS",
    "FACES",
    "GREY",
    "POSES",
    "Board",
    "Caption",
    "Face",
    "LabelledCard",
    "Lesson",
    "Mark",
    "Question",
    "Scene",
    "Strip",
    "Tray",
    "draw",
    "draw_lesson",
    "emoji_png",
    "warm_up",
]
