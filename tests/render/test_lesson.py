import io
from dataclasses import fields, replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from render import Lesson, draw_lesson
from render.layout import Box
from render.lesson import _captions
from tests.render.scenes import ENGLISH, SPANISH, contains, overlap

PARTS = [field.name for field in fields(Lesson)]
WORDY = Lesson(*(f"{getattr(SPANISH, part)} {getattr(ENGLISH, part)}" for part in PARTS))
BOXES = [box for _, box, _, _ in _captions(ENGLISH)]


def picture(lesson):
    return Image.open(io.BytesIO(draw_lesson(lesson)))


@pytest.fixture(scope="module")
def wordless():
    return picture(Lesson(*[""] * len(PARTS)))


def test_the_lesson_is_the_size_of_a_frame(wordless):
    assert (wordless.format, wordless.size) == ("PNG", (1100, 700))


def test_every_part_has_a_place_of_its_own():
    assert sorted(words for words, *_ in _captions(Lesson(*PARTS))) == sorted(PARTS)
    assert all(contains(Box(0, 0, 1100, 700), box) for box in BOXES)
    assert not any(overlap(*pair) for pair in combinations(BOXES, 2))


@pytest.mark.parametrize("lesson", [ENGLISH, SPANISH, WORDY], ids=["english", "spanish", "wordy"])
def test_words_shrink_or_wrap_to_stay_in_their_places(wordless, lesson):
    ink = ImageChops.difference(picture(lesson), wordless)
    for box in BOXES:
        assert ink.crop(box).getbbox(), box
        ink.paste(0, box)
    assert ink.getbbox() is None


def test_words_that_cannot_fit_are_refused_by_name():
    with pytest.raises(ValueError, match="WWW"):
        draw_lesson(replace(ENGLISH, slap_card="W" * 40))
