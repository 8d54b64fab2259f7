import pytest
from PIL import Image, ImageDraw

from render.fonts import open_font
from render.lettering import NAME_SIZES, coverage, fit_words
from render.names import legible
from render.stored import drawable_characters


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Nguyễn", "Nguyễn"),
        ("Дмитрий", "Дмитрий"),
        ("𝓑𝓪𝓷𝓪𝓷𝓪 𝓙𝓸𝓮 🍌", "Banana Joe"),
        ("Ｆｕｌｌ", "Full"),
        ("ᴍᴏɴᴏ", "MONO"),
        ("🅼🅾🅽🅾", "MONO"),
        ("\u202eAna\u200f", "Ana"),
        ("B\u0336\u0363\u0489o\u0335\u0364b\u034f", "Bob"),
        ("Ian 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "Ian"),
        (" two\n\tlines\0 ", "two lines"),
        ("**@everyone**", "**@everyone**"),
        ("Sakura 桜", "Sakura"),
    ],
)
def test_a_name_keeps_what_can_be_drawn(name, shown):
    assert legible(name) == shown


@pytest.mark.parametrize(
    "name",
    ["さくら", "محمد", "さくらx", "🍌" * 32, "🇪🇸", "", " ", "\u200b", "\u3164", "\u2800", "."],
)
def test_a_name_that_is_mostly_lost_is_not_legible(name):
    assert legible(name) == ""


def test_a_long_name_shrinks_before_it_is_shortened():
    full = fit_words("Maximilian", NAME_SIZES, 999)
    squeezed = fit_words("Maximilian", NAME_SIZES, full.width - 1)
    assert squeezed.text == "Maximilian"
    assert squeezed.size < full.size


def test_thirty_two_wide_letters_are_shortened_to_fit():
    line = fit_words("W" * 32, NAME_SIZES, 160)
    assert line.text.endswith("W…")
    assert 130 < line.width <= 160


@pytest.mark.parametrize("size", NAME_SIZES)
def test_every_drawable_character_is_neither_blank_nor_a_box(size):
    font = open_font(size)
    box = bytes(font.getmask("\U0010ffff"))
    for character in drawable_characters():
        drawn = bytes(font.getmask(character))
        assert any(drawn), ascii(character)
        assert drawn != box, ascii(character)


@pytest.mark.parametrize("size", NAME_SIZES)
@pytest.mark.parametrize("name", ["jïf", "ẪỄỘ Åsa", "gypsy Çç", "Дщ Й", "ľ", "AVATAR To"])
def test_no_accent_or_tail_is_cut_off(name, size):
    roomy = Image.new("L", (400, 100))
    ImageDraw.Draw(roomy).text((20, 60), name, 255, open_font(size), anchor="ls")
    assert sum(coverage(fit_words(name, (size,), 400))) == sum(roomy.tobytes())
