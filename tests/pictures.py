"""Draws the pictures in the README and the docs again: `python -m tests.pictures`."""

import io
from dataclasses import fields
from pathlib import Path

from PIL import Image

import render
from bot.display.components import DisplayFeatures
from bot.display.recap import recap_picture
from bot.display.scene import board_of, strip_of
from bot.display.wording import Wording
from bot.display.words import say
from bot.game import rules
from bot.table.state import Round
from render.colours import FELT
from tests.bench.scenes import tables_of_a_game

DOCS = Path(__file__).parents[1] / "docs"


def is_worth_showing(table):
    """A round with a card in the centre, whose wanted card is in a tableau."""
    game = table.game
    is_asking = isinstance(table.phase, Round)
    return is_asking and game.centre and rules.wanted_spot(game) is rules.Spot.TABLEAU


def as_in_a_message(table):
    """The strip above the board, at one width."""
    wording = Wording(table, DisplayFeatures())
    scenes = strip_of(table, wording), board_of(table, wording)
    strip, board = (Image.open(io.BytesIO(render.draw(scene))).convert("RGB") for scene in scenes)
    height = strip.height * board.width // strip.width
    both = Image.new("RGB", (board.width, height + board.height), FELT)
    both.paste(strip.resize((board.width, height), Image.Resampling.BICUBIC))
    both.paste(board, (0, height))
    return both.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def main():
    tables = tables_of_a_game(["Ana", "Bo", "Cy", "Zoë"], seed=3)
    as_in_a_message(next(filter(is_worth_showing, tables))).save(DOCS / "table.png", optimize=True)
    *_, won = tables_of_a_game(["Ana", "Bo", "Cy", "Zoë"], seed=3)
    recap = recap_picture(won, Wording(won, DisplayFeatures()))
    (DOCS / "recap.png").write_bytes(render.draw(recap.scene))
    print(recap.description)
    words = (say("en", f"lesson-{part.name}") for part in fields(render.Lesson))
    (DOCS / "lesson.png").write_bytes(render.draw(render.Lesson(*words)))


if __name__ == "__main__":
    main()
