"""Draws the pictures in the README and the docs again: `python -m tests.pictures`."""

import asyncio
from pathlib import Path

import render
from bot.display.lesson import lesson
from tests.bench.scenes import scenes_of_a_game

DOCS = Path(__file__).parents[1] / "docs"


def is_worth_showing(scene):
    """A round with a card in the centre, whose wanted card is in a tableau."""
    if not isinstance(scene.panel, render.Question) or not scene.centre.cards:
        return False
    wanted = render.Face(scene.grey.pose, scene.pile.colour)
    return any(card.face == wanted for tray in scene.tableaux for card in tray.cards)


def main():
    scenes = scenes_of_a_game(["Ana", "Bo", "Cy", "Zoë"], seed=3)
    (DOCS / "table.png").write_bytes(render.draw(next(filter(is_worth_showing, scenes))))
    (picture,) = asyncio.run(lesson("en", picture=True)).files
    (DOCS / "lesson.png").write_bytes(picture.fp.read())


if __name__ == "__main__":
    main()
