from itertools import combinations, product

import pytest

from render.layout import Box, lay_out
from render.sizes import BOARD_HEIGHT, BOARD_WIDTH, OVERHANG
from tests.render.scenes import GOALS, contains, overlap

CANVAS = Box(0, 0, BOARD_WIDTH, BOARD_HEIGHT)


def with_badges(slot):
    return Box(
        slot.left - OVERHANG, slot.top - OVERHANG, slot.right + OVERHANG, slot.bottom + OVERHANG
    )


def assert_room_for(cards, place):
    slots = [with_badges(slot) for slot in place.slots]
    assert len(slots) >= cards
    assert all(contains(place.box, slot) for slot in slots)
    assert not any(overlap(*pair) for pair in combinations(slots, 2))


def layouts(players):
    """Every tray that can occur: a tableau depends only on its own count and the centre's."""
    for centre, cards in product(range(27), range(GOALS[players] + 1)):
        if centre + cards <= 26:
            yield centre, cards, lay_out(centre, (cards,) * players)


@pytest.mark.parametrize("players", GOALS)
def test_no_tray_overlaps_another_or_leaves_the_picture(players):
    for _, _, layout in layouts(players):
        boxes = [layout.centre.box, *(place.box for place in layout.tableaux)]
        assert layout.height == BOARD_HEIGHT
        assert all(contains(CANVAS, box) for box in boxes)
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))


@pytest.mark.parametrize("players", GOALS)
def test_every_card_has_a_slot_of_its_own_inside_its_tray_with_room_for_badges(players):
    for centre, cards, layout in layouts(players):
        assert_room_for(centre, layout.centre)
        for place in layout.tableaux:
            assert_room_for(cards, place)


def test_a_centre_alone_has_twelve_large_cards_and_no_spare_slot():
    layout = lay_out(12, ())
    assert_room_for(12, layout.centre)
    assert [slot.width for slot in layout.centre.slots] == [160] * 12
    assert contains(CANVAS._replace(bottom=layout.height), layout.centre.box)


@pytest.mark.parametrize("players", GOALS)
def test_a_won_card_disturbs_no_other_tray(players):
    others = (2,) * (players - 1)
    for cards in range(GOALS[players]):
        before, after = lay_out(3, (cards, *others)), lay_out(3, (cards + 1, *others))
        assert (after.centre, after.tableaux[1:]) == (before.centre, before.tableaux[1:])
        assert after.tableaux[0].box == before.tableaux[0].box


@pytest.mark.parametrize("players", GOALS)
def test_the_tableaux_stay_put_until_the_centre_holds_twenty_three_cards(players):
    assert len({lay_out(centre, (2,) * players).tableaux for centre in range(23)}) == 1


@pytest.mark.parametrize(
    ("players", "dealt", "at_the_deal", "one_short_of_winning"),
    [(3, 3, 160, 108), (4, 3, 124, 124), (5, 2, 160, 96), (6, 1, 160, 90)],
)
def test_cards_stay_large(players, dealt, at_the_deal, one_short_of_winning):
    def size(cards):
        return min(place.slots[0].width for place in lay_out(0, (cards,) * players).tableaux)

    assert size(dealt) >= at_the_deal
    assert size(GOALS[players] - 1) >= one_short_of_winning


@pytest.mark.parametrize(
    ("centre", "tableaux", "complaint"),
    [(0, (1, 1), "3 to 6"), (34, (0, 0, 0), "centre"), (0, (30, 0, 0), "tableaux")],
)
def test_a_table_that_cannot_be_shown_whole_is_refused(centre, tableaux, complaint):
    with pytest.raises(ValueError, match=complaint):
        lay_out(centre, tableaux)
