from dataclasses import replace
from itertools import product

import pytest

from render import POSES, Caption, Question, draw
from render.frame import compose
from render.layout import Box
from render.pieces import Patch, Stamp, Words
from render.sizes import LARGE_CARD
from tests.render.scenes import CARDS, QUESTION, RESULT, bounds, contains, overlap, picture

WORDY = [replace(QUESTION, pose_word="W" * 30), replace(RESULT, words="Ẫj" * 40)]
STRIPS = [QUESTION, RESULT, *WORDY, *(Caption("Paused", mascot=pose) for pose in POSES)]


def test_every_strip_is_one_size():
    assert len({picture(strip).size for strip in STRIPS}) == 1


def test_the_question_has_cards_of_48_pixels_on_the_narrowest_phone():
    assert LARGE_CARD * 280 / picture(QUESTION).width >= 48


def test_every_question_weighs_at_most_20_kb():
    questions = (Question(*cards, "POSTURA", "COLOUR") for cards in product(POSES, CARDS))
    assert max(len(draw(question)) for question in questions) <= 20_000


@pytest.mark.parametrize("strip", STRIPS)
def test_words_cover_nothing_and_nothing_is_cut_off(strip):
    width, height, pieces = compose(strip)
    boxes = [bounds(piece) for piece in pieces if not isinstance(piece, Patch)]
    assert all(contains(Box(0, 0, width, height), box) for box in boxes)
    for words in (bounds(piece) for piece in pieces if isinstance(piece, Words)):
        assert [box for box in boxes if overlap(box, words)] == [words]


def test_a_caption_is_dark_where_a_question_is_light():
    assert picture(QUESTION).convert("L").getpixel((3, 3)) > 220
    assert picture(RESULT).convert("L").getpixel((3, 3)) < 80


def test_a_result_shows_its_wanted_card_and_no_stack():
    sprites = [piece.sprite for piece in compose(RESULT).pieces if isinstance(piece, Stamp)]
    assert sprites == ["red banana 160", "wanted ring on wood", "wanted badge"]
