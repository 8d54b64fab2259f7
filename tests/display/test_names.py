import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.display.alt_text import alt_text
from bot.display.components import DisplayFeatures
from bot.display.names import markdown_names
from bot.display.scene import board_of
from bot.display.wording import Wording
from bot.display.words import LANGUAGES
from bot.table.state import FORGOTTEN, Player
from render.board import compose_board
from render.names import drawable
from render.pieces import Words
from tests.table.driver import TableDriver

GAME_WORDS = ("Centre", "Pile", "Centro", "Mazo", "Grey monkey", "Next to flip", "Nobody", "none")
STEMS = ("Sam", "SAM", "Sаm", "𝓢𝓪𝓶", "[PRO]", "W" * 17, "🍌" * 18 + "Ana", "山田", "שלום", "")
ENDINGS = (" 🌸", " 🔥", " 민준", " 서연", " A", " B", ".", ":", "\u200b", "\ufe0f", "…", "")
FORGERIES = ("Coco", "Player 2", "Jugador 1", "x. Centre", "a: b", "sam1", "Sam 🔥 (sam1)")

stems = st.sampled_from(STEMS) | st.sampled_from(GAME_WORDS + FORGERIES)
names = st.tuples(stems, st.sampled_from(ENDINGS)).map("".join) | st.text(max_size=32)
usernames = st.sampled_from(["sam", "sam1", "sam.1", "pile", "w" * 31 + "a", "w" * 31 + "b", ""])


def people(most):
    pairs = st.lists(st.tuples(names, usernames), min_size=1, max_size=most)
    return pairs.map(lambda pairs: [Player(user, *pair) for user, pair in enumerate(pairs)])


def as_read(text):
    """Without what a reader would not notice, or what Discord does not show."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("а", "a")
    return re.sub("[\\s\\\\.:…\u200b\ufe0f\u2068\u2069]", "", text) or text


def shown(table):
    """Each seat's name in the text, in the alt text and in the picture, as finally written."""
    wording = Wording(table, DisplayFeatures())
    in_text = [wording.name(seat.player) for seat in table.seats]
    sentences = alt_text(table, wording).split(". ")
    assert len(sentences) == len(table.seats) + 3, "A name forged a sentence"
    in_alt_text = [sentence.rpartition(": ")[0] for sentence in sentences[2:-1]]
    pieces = compose_board(board_of(table, wording)).pieces
    _centre, *in_picture = (piece.line.text for piece in pieces if isinstance(piece, Words))
    return list(zip(in_text, in_alt_text, in_picture, strict=True))


def seated(*pairs):
    players = [Player(user, *pair) for user, pair in enumerate(pairs)]
    return [forms[1:] for forms in shown(TableDriver(players=players).table)[: len(pairs)]]


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(people(6), st.sampled_from(LANGUAGES))
def test_at_a_table_everyone_reads_as_themselves_and_as_nobody_else(players, language):
    seats = shown(TableDriver(players=players, language=language).table)
    taken = set(map(as_read, GAME_WORDS))
    for forms in seats:
        readings = list(map(as_read, forms))
        assert all(readings)
        assert taken.isdisjoint(readings), seats
        taken.update(readings)
        # The picture's name can be found in the text, letter by letter.
        *in_words, in_picture = (as_read(drawable(form)) for form in forms)
        for letters in map(iter, in_words):
            assert all(each in letters for each in in_picture if each.isalnum()), forms


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(people(11), st.sampled_from(LANGUAGES))
def test_in_a_list_everyone_reads_differently(players, language):
    readings = set(map(as_read, markdown_names(players, language)))
    assert len(readings - {"", *map(as_read, GAME_WORDS)}) == len(players)


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([("Ana", "a"), ("Bo 🐒", "b")], [("Ana", "Ana"), ("Bo 🐒", "Bo")]),
        ([("山田太郎", "user6")], [("山田太郎 (user6)", "user6")]),
        ([("山田太郎", "")], [("山田太郎 (Player 1)", "Player 1")]),
        (
            [("[PRO] 민준", "minjun"), ("[PRO] 서연", "seoyeon")],
            [("[PRO] 민준 (minjun)", "minjun"), ("[PRO] 서연 (seoyeon)", "seoyeon")],
        ),
        ([("Sam 🌸", "sam1"), ("Sam", "sam2")], [("Sam 🌸 (sam1)", "sam1"), ("Sam", "Sam")]),
        ([("Sam", "sam1"), ("sam", "sam2")], [("Sam", "Sam"), ("sam2", "sam2")]),
        ([("Centre 🍌", "ana"), ("Player 1", "PILE")], [("ana", "ana"), ("Player 2", "Player 2")]),
        ([("Coco", "ana")], [("Coco", "Coco")]),
        ([("C0co", "ana")], [("ana", "ana")]),
    ],
)
def test_a_name_gives_way_only_as_far_as_it_must(pairs, expected):
    assert seated(*pairs) == expected


def test_an_old_result_calls_a_person_by_their_present_name():
    wording = Wording(TableDriver(players=[Player(7, "Bob", "bo")]).table, DisplayFeatures())
    assert wording.name(Player(7, "Bo", "bo")) == "Bob"


def test_someone_who_has_left_is_not_taken_for_someone_who_is_seated():
    wording = Wording(TableDriver(players=[Player(7, "Sam", "sam1")]).table, DisplayFeatures())
    assert wording.name(Player(8, "Sam", "sam2")) == "sam2"
    assert wording.name(Player(7, "Sam", "sam1")) == "Sam"
    assert wording.plain_name(FORGOTTEN) == "?"


def test_without_names_people_go_by_their_seats_and_monkeys_keep_theirs():
    table = TableDriver(people=2).table
    wording = Wording(table, DisplayFeatures(names=False))
    assert [wording.name(seat.player) for seat in table.seats] == ["Player 1", "Player 2", "Coco"]


def test_a_list_shortens_and_escapes_its_names_and_needs_no_nameplates():
    players = [Player(1, "山田太郎", "user6"), Player(2, "*" + "a" * 31, "b")]
    assert markdown_names(players, "en") == ["山田太郎", "\\*" + "a" * 16 + "…"]
