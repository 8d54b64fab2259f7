from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops

from render import COLOURS, GREY, Caption, Face, Mark, Question
from render.compose import compose
from render.layout import PANEL, Box, lay_out
from render.pieces import Patch, Stamp, Words
from render.stored import sprite_sheet
from tests.render.scenes import CARDS, GOALS, contains, marked, overlap, picture, table, with_seat

WORDS = st.text(max_size=40) | st.sampled_from(["W" * 32, "Ẫ" * 32, "j" * 60, "+0.25 s"])


@st.composite
def scenes(draw):
    players = draw(st.sampled_from(list(GOALS)))
    counts = [draw(st.integers(0, GOALS[players] - 1)) for _ in range(players)]
    counts[draw(st.integers(0, players - 1))] += draw(st.booleans())
    scene = table(draw(st.integers(0, 26 - sum(counts))), *counts)
    for seat, tray in enumerate(scene.tableaux):
        flags = ("is_computer", "is_away", "has_turn", "has_won")
        scene = with_seat(
            scene,
            seat,
            names=(draw(WORDS), "Player"),
            note=draw(WORDS),
            cards=tuple(card._replace(mark=draw(st.sampled_from(Mark))) for card in tray.cards),
            **{flag: draw(st.booleans()) for flag in flags},
        )
    captions = st.builds(Caption, WORDS, st.none() | st.sampled_from(CARDS))
    panel = draw(st.builds(Question, WORDS, WORDS) | captions)
    return replace(scene, panel=panel, grey=draw(st.sampled_from([None, scene.grey])))


def bounds(piece):
    if isinstance(piece, Words):
        width, height = piece.line.width, piece.line.height
    else:
        width, height = sprite_sheet().sprites[piece.sprite].pixels.size
    return Box(piece.left, piece.top, piece.left + width, piece.top + height)


def stamps(scene, *first_words):
    pieces = (piece for piece in compose(scene) if isinstance(piece, Stamp))
    return [piece for piece in pieces if piece.sprite.split()[0] in first_words]


def layout_of(scene):
    return lay_out(len(scene.centre.cards), tuple(len(tray.cards) for tray in scene.tableaux))


def changed(before, after):
    box = ImageChops.difference(picture(before), picture(after)).getbbox()
    assert box, "The two pictures are the same"
    return Box(*box)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(scenes())
def test_nothing_overlaps_or_is_cut_off(scene):
    layout = layout_of(scene)
    boards = [PANEL, layout.centre.box, layout.annex, *(place.box for place in layout.tableaux)]
    pieces = [piece for piece in compose(scene) if not isinstance(piece, Patch)]
    for piece in pieces:
        assert any(board and contains(board, bounds(piece)) for board in boards), piece

    words = [piece for piece in pieces if isinstance(piece, Words)]
    signs = stamps(scene, "full", "empty", "pointer", "crown", "robot", "moon", "plus")
    cards = stamps(scene, *COLOURS, "slot")
    cards += [stamp for stamp in stamps(scene, GREY) if "stack" not in stamp.sprite]
    for one, other in combinations(words + signs + cards, 2):
        assert not overlap(bounds(one), bounds(other)), (one, other)
    for badge in stamps(scene, "letter", "hand", "won", "lost", "wanted"):
        assert not any(overlap(bounds(badge), bounds(other)) for other in words + signs), badge
        assert sum(overlap(bounds(badge), bounds(card)) for card in cards) == 1, badge


def test_each_card_lies_in_its_owners_tray_under_its_own_letter():
    scene = table(16, 3, 0, 5, 2)
    scene = with_seat(scene, 0, cards=scene.tableaux[0].cards[::-1])
    layout = layout_of(scene)
    for tray, place in zip(
        (scene.centre, *scene.tableaux), (layout.centre, *layout.tableaux), strict=True
    ):
        for (face, label, _), slot in zip(tray.cards, place.slots, strict=False):
            shown = stamps(scene, *COLOURS, "letter")
            assert [stamp.sprite for stamp in shown if overlap(bounds(stamp), slot)] == [
                f"{face.colour} {face.pose} {slot.width}",
                f"letter {label} {slot.width}",
            ]


def test_a_flip_changes_nothing_but_the_panel():
    asking = table(2, 4, 3, 5)
    resting = replace(asking, panel=Caption("Stolen!", CARDS[0]), pile=CARDS[1], grey=None)
    assert contains(PANEL, changed(resting, asking))


def test_a_caption_is_dark_where_a_question_is_light():
    def lightness(scene):
        return picture(scene).convert("L").getpixel((PANEL.left + 3, PANEL.bottom // 2))

    assert lightness(table(0, 3, 3, 3)) > 220
    assert lightness(table(0, 3, 3, 3, panel=Caption("Paused"))) < 80


def test_a_result_shows_the_wanted_card_larger_than_the_stacks():
    scene = table(0, 0, 0, 0, panel=Caption("It was the pile!", Face("banana", "red")))
    scene = replace(scene, pile=Face("running", "sky"), grey=Face("hanging", GREY))
    shown = {stamp.sprite for stamp in stamps(scene, *COLOURS, GREY)}
    assert shown >= {"red banana 160", "sky running 80", "grey hanging 80"}


@pytest.mark.parametrize("players", GOALS)
def test_pips_count_cards_towards_the_goal(players):
    scene = table(0, 2, *[1] * (players - 1))
    tray = layout_of(scene).tableaux[0].box
    pips = [pip.sprite for pip in stamps(scene, "full", "empty") if contains(tray, bounds(pip))]
    assert pips == ["full pip"] * 2 + ["empty pip"] * (GOALS[players] - 2)


@pytest.mark.parametrize("mark", [Mark.WON, Mark.LOST])
def test_a_mark_touches_no_other_card(mark):
    scene = table(0, 4, 3, 3)
    area = changed(scene, with_seat(scene, 0, cards=marked(scene.tableaux[0], mark)))
    slots = layout_of(scene).tableaux[0].slots
    assert [slot for slot in slots if overlap(slot, area)] == [slots[3]]


def test_every_state_of_a_tray_looks_different_even_without_colour():
    scene = table(0, 3, 3, 3)
    states = [{}, {"note": "+0.5 s"}]
    states += [{flag: True} for flag in ("is_computer", "is_away", "has_turn", "has_won")]
    states += [{"cards": marked(scene.tableaux[0], mark)} for mark in (Mark.WON, Mark.LOST)]
    pictures = [picture(with_seat(scene, 0, **state)).convert("L") for state in states]
    for one, other in combinations(pictures, 2):
        assert sum(ImageChops.difference(one, other).histogram()[80:]) > 100
