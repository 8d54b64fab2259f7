"""The table, its alt text, its scenes and their pixels all tell one story."""

import io
from string import ascii_uppercase

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.display.alt_text import alt_text, describe_centre
from bot.display.components import DisplayFeatures
from bot.display.scene import board_of, centre_board, strip_of
from bot.display.wording import CardWording, Wording
from bot.game.cards import CARDS
from bot.table import events
from render import FACES, GREY, Caption, Face, Mark, Question, draw
from render.colours import GOLD
from render.layout import lay_out
from render.sizes import LARGE_CARD, MARK, OVERHANG
from render.stored import sprite_sheet
from tests.table.driver import ANA, BO, NAMES, TableDriver

slaps = st.lists(st.tuples(st.integers(0, 5), st.booleans()), min_size=1, max_size=4)


class Picture:
    """Recognises what a PNG shows by its pixels alone."""

    def __init__(self, scene):
        self.image = Image.open(io.BytesIO(draw(scene)))

    def shows(self, sprite, left, top):
        """Goes by the sprite's middle, since a badge or a frame may cover its edges."""
        pixels = sprite_sheet().sprites[sprite].pixels
        near, far = pixels.width // 3, pixels.width * 2 // 3 + 2
        seen = self.image.crop((left + near, top + near, left + far, top + far))
        return seen.tobytes() == pixels.crop((near, near, far, far)).tobytes()

    def large_cards(self):
        """From left to right, wherever they lie."""
        pixels, found, middle = self.image.tobytes(), set(), LARGE_CARD // 2
        for face in FACES:
            sprite = sprite_sheet().sprites[f"{face.colour} {face.pose} {LARGE_CARD}"].pixels
            row = sprite.crop((10, middle, LARGE_CARD - 10, middle + 1)).tobytes()
            if (at := pixels.find(row)) >= 0:
                found.add((at % self.image.width, face))
        return [face for _, face in sorted(found)]

    def card_in(self, slot):
        """Its face, letter and mark."""
        size, badge = slot.width, (slot.left - OVERHANG, slot.top - OVERHANG)
        corner = slot.right + OVERHANG - MARK, slot.bottom + OVERHANG - MARK
        marks = [m for m in (Mark.WON, Mark.LOST) if self.shows(f"{m.name.lower()} mark", *corner)]
        faces = [c for c in CARDS if self.shows(f"{c.colour} {c.pose} {size}", *slot[:2])]
        letters = [x for x in ascii_uppercase if self.shows(f"letter {x} {size}", *badge)]
        return faces, letters, marks or [Mark.NONE]

    def has_gold_bar(self, place):
        index = self.image.getpixel((place.box.left + 2, place.box.top + 20))
        return sprite_sheet().palette[index] == GOLD


def scenes(table):
    wording = Wording(table, DisplayFeatures())
    return strip_of(table, wording), board_of(table, wording)


def sentences(table):
    """The alt text in its public form: what stands after each colon, by what stands before."""
    text = alt_text(table, Wording(table, DisplayFeatures()))
    return dict(sentence.split(": ") for sentence in text.removesuffix(".").split(". "))


def moments(seats, seed, rounds):
    """The table before each flip and after it."""
    game = TableDriver(seats, seed=seed)
    for round_ in rounds:
        before = game.table
        game.flip()
        yield before, game.table
        aims = {user % seats: is_right for user, is_right in round_}
        for place, (user, is_right) in enumerate(aims.items()):
            game.click(user, game.answer if is_right else game.wrong, at=1 + place / 10)
        for user in set(range(seats)) - set(aims):
            game.click(user, game.wrong, at=1.5)
        game.result()
        if game.is_over:
            return


def games(most_rounds):
    rounds = st.lists(slaps, min_size=2, max_size=most_rounds)
    return st.builds(moments, st.integers(3, 6), st.integers(0, 999), rounds).map(list)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(games(12))
def test_each_scene_agrees_with_its_alt_text_and_a_flip_changes_only_the_strip(game):
    for before, after in game:
        (caption, board), (question, kept) = scenes(before), scenes(after)
        assert kept == board
        assert isinstance(caption, Caption)
        assert caption.wanted == (before.history[-1].wanted if before.history else None)
        assert [tray.has_turn for tray in board.tableaux] == [
            seat == before.turn for seat in range(len(before.seats))
        ]
        holdings = [
            (
                tray.name,
                ", ".join(f"{c.label} {c.face.colour} {c.face.pose}" for c in tray.cards) or "none",
            )
            for tray in (*board.tableaux, board.centre)
        ]
        assert list(sentences(after).items()) == [
            ("Grey monkey", question.pose),
            ("Pile", f"{question.pile.colour} {question.pile.pose}"),
            *holdings,
        ]
        assert (question.pose, question.pile.colour) == wanted_by_the_rules(after)
        flipper, _pile, *rest = sentences(before).items()
        assert flipper == ("Next to flip", NAMES[after.turn])
        assert rest == holdings


def wanted_by_the_rules(table):
    game = table.dealt_game
    return game.backs[CARDS.index(game.grey_stack[0])], game.pile[0].colour


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(games(6))
def test_what_is_drawn_agrees_with_its_scene(game):
    before, after = game[-1]
    (caption, board), (question, _) = scenes(before), scenes(after)
    assert isinstance(question, Question)
    assert Picture(question).large_cards() == [Face(question.pose, GREY), question.pile]
    assert Picture(caption).large_cards() == [caption.wanted]

    picture = Picture(board)
    _, centre, places = lay_out(
        len(board.centre.cards), tuple(len(t.cards) for t in board.tableaux)
    )
    for tray, place in zip((board.centre, *board.tableaux), (centre, *places), strict=True):
        assert picture.has_gold_bar(place) == tray.has_turn
        for (face, label, mark), slot in zip(tray.cards, place.slots, strict=False):
            assert picture.card_in(slot) == ([face], [label], [mark])


def test_the_marks_are_on_the_cards_in_their_new_places_until_the_next_result():
    game = TableDriver()
    game.flip()
    game.click(ANA, game.wrong, at=0.5)
    game.click(BO, game.answer)
    result = game.result()

    def marks():
        _, board = scenes(game.table)
        trays = (board.centre, *board.tableaux)
        return [(t.name, c.face, c.mark) for t in trays for c in t.cards if c.mark != Mark.NONE]

    expected = [("Centre", result.verdicts[0].lost, Mark.LOST), ("Bo", result.prize, Mark.WON)]
    assert marks() == expected
    game.flip()
    assert marks() == expected
    game.click(ANA, game.answer)
    prize = game.result().prize
    assert marks() == [("Ana", prize, Mark.WON)]


def test_a_won_games_strip_still_tells_its_last_round():
    game = TableDriver()
    while not game.is_over:
        game.round_to(BO)
    strip, _ = scenes(game.table)
    assert strip.words != "Game over"


def test_a_void_round_shows_no_card():
    game = TableDriver()
    game.round_to(BO)
    game.flip()
    game.do(events.Interrupted())
    strip, _ = scenes(game.table)
    assert (strip.words, strip.wanted) == ("Void round", None)


def test_a_centre_alone_is_drawn_and_described_without_a_table():
    wording, labels = CardWording("en", DisplayFeatures()), dict(zip("AB", CARDS, strict=False))
    picture = Picture(centre_board(labels, wording))
    assert picture.large_cards() == list(labels.values())
    assert describe_centre(labels, (CARDS[6].pose, CARDS[2]), wording) == [
        "Grey monkey: handstand.",
        "Pile: green cheering.",
        "Centre: A red cheering, B yellow cheering.",
    ]
