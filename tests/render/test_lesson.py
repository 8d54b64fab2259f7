from dataclasses import fields
from itertools import combinations

import pytest

from bot.display.words import LANGUAGES, say
from render import Lesson, draw
from render.layout import Box
from render.lesson import compose_lesson
from render.pieces import Stamp, Words
from tests.render.scenes import bounds, contains, overlap


@pytest.fixture(params=LANGUAGES)
def words(request):
    return [say(request.param, f"lesson-{part.name}") for part in fields(Lesson)]


def test_every_part_is_written_whole_and_covers_nothing(words):
    width, height, pieces = compose_lesson(Lesson(*words))
    written = [piece for piece in pieces if isinstance(piece, Words)]
    assert [piece.line.text for piece in written] == [" ".join(each.split()) for each in words]
    stamps = [bounds(piece) for piece in pieces if isinstance(piece, Stamp)]
    for box in map(bounds, written):
        assert contains(Box(0, 0, width, height), box)
        assert not any(overlap(box, stamp) for stamp in stamps)
    assert not any(overlap(*pair) for pair in combinations(map(bounds, written), 2))


def test_the_lesson_is_light(words):
    assert len(draw(Lesson(*words))) < 60_000
