"""The stored art: that it is what the code draws, and that everyone can tell it apart."""

import io
from itertools import combinations, product
from math import dist
from operator import ne
from statistics import fmean

import pytest
from coloraide import Color
from PIL import Image, ImageChops, ImageFilter

from render import COLOURS, GREY, POSES, Face, LabelledCard, Mark, emoji_png, stored
from render.art.cards import CardPainter
from render.art.poses import draw_monkey
from render.build import build, font_characters
from render.colours import BACKGROUNDS, TRAY
from render.layout import lay_out
from render.scene import FACES
from tests.bench.frames import compose_in_rgba, full_colour_sprites, rms_error
from tests.render.scenes import QUESTION, RESULT, board, marked, picture, with_seat

STALE = "The stored art is stale: run `python -m render.build`"


def worst_spot(one, other):
    """The largest difference over any few pixels, which forgives an edge smoothed differently."""
    blurred = (image.convert("RGB").filter(ImageFilter.BoxBlur(2)) for image in (one, other))
    return max(high for _, high in ImageChops.difference(*blurred).getextrema())


def on_tray(image):
    return Image.alpha_composite(Image.new("RGBA", image.size, TRAY), image.convert("RGBA"))


def stored_sprite(name):
    palette, sprites = stored.sprite_sheet()
    image = sprites[name].pixels.copy()
    image.putpalette([channel for colour in palette for channel in colour])
    image.info["transparency"] = stored.CLEAR
    return image


def card_in_a_frame(face):
    scene = with_seat(board(0, 1, 1, 1), 0, cards=(LabelledCard(face, "A"),))
    return picture(scene).crop(lay_out(0, (1, 1, 1)).tableaux[0].slots[0])


@pytest.fixture(scope="module")
def backgrounds():
    """For each colour, the pixels of its card in a frame that no monkey or letter hides."""
    cards = {colour: card_in_a_frame(Face("sleeping", colour)) for colour in COLOURS}
    difference = ImageChops.difference(cards["yellow"], cards["blue"]).convert("L")
    bare = [divmod(i, difference.width) for i, d in enumerate(difference.tobytes()) if d > 150]
    return {colour: [card.getpixel((x, y)) for y, x in bare] for colour, card in cards.items()}


def test_the_stored_sprites_are_what_the_code_draws():
    assert stored.sprite_sheet().sprites.keys() == full_colour_sprites().keys(), STALE
    for name, (drawn, _) in full_colour_sprites().items():
        kept = stored_sprite(name)
        assert kept.size == drawn.size, STALE
        assert worst_spot(on_tray(kept), on_tray(drawn)) < 40, f"{name}. {STALE}"


def test_the_stored_emoji_are_what_the_code_draws():
    painter = CardPainter()
    for face in FACES:
        kept = Image.open(io.BytesIO(emoji_png(face)))
        assert kept.size == (128, 128)
        assert worst_spot(on_tray(kept), on_tray(painter.emoji(face))) < 25, f"{face}. {STALE}"


def test_the_font_has_every_stored_character():
    assert set("AzñëЯễ…") <= stored.drawable_characters() <= set(font_characters()), STALE


@pytest.mark.slow
def test_the_build_makes_every_stored_file(tmp_path, monkeypatch):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*")}

    drawn = {name: sprite for name, (sprite, _) in full_colour_sprites().items()}
    monkeypatch.setattr("render.build.draw_sprites", lambda: drawn)
    build(tmp_path)
    assert files(tmp_path) == files(stored.ASSETS)
    index = (folder / stored.INDEX for folder in (tmp_path, stored.ASSETS))
    assert len({path.read_text() for path in index}) == 1, STALE


BOARDS = [board(0, 3, 3, 3), board(2, 6, 6, 6, 6), board(15, 4, 1, 2, 0, 1, 3)]
WON = with_seat(BOARDS[0], 0, cards=marked(BOARDS[0].tableaux[0], Mark.WON), has_turn=True)


@pytest.mark.parametrize("scene", [*BOARDS, WON, QUESTION, RESULT])
def test_the_palette_loses_nothing_visible(scene):
    frame, full_colour = picture(scene), compose_in_rgba(scene)
    # An error of 4.5 in 255 is 35 dB. It allows for edges that another Pillow draws.
    assert rms_error(frame, full_colour) < 4.5
    assert worst_spot(frame, full_colour) < 32


@pytest.mark.parametrize("vision", ["protan", "deutan", "tritan", None])
def test_colour_blind_players_can_tell_the_six_colours_apart(backgrounds, vision):
    def seen(rgb):
        colour = Color("srgb", [channel / 255 for channel in rgb])
        return colour.filter(vision, method="machado").clip() if vision else colour

    shades = []
    for colour, pixels in backgrounds.items():
        assert pixels.count(BACKGROUNDS[colour]) > len(pixels) / 3
        # From afar, a pattern blends with its background.
        blend = map(fmean, zip(*pixels, strict=True))
        shades.append([seen(BACKGROUNDS[colour]), seen(blend)])
    for ours, theirs in combinations(shades, 2):
        assert min(a.delta_e(b, method="2000") for a, b in product(ours, theirs)) > 15


def test_each_colour_has_a_pattern_of_its_own(backgrounds):
    patterns = [
        [dist(pixel, BACKGROUNDS[colour]) > 20 for pixel in pixels]
        for colour, pixels in backgrounds.items()
    ]
    assert all(0.2 < fmean(pattern) < 0.8 for pattern in patterns)
    assert all(fmean(map(ne, *pair)) > 0.3 for pair in combinations(patterns, 2))


def test_the_poses_differ_in_outline_at_phone_size():
    small = (draw_monkey(pose).getchannel("A").resize((40, 40)) for pose in POSES)
    outlines = [{i for i, alpha in enumerate(image.tobytes()) if alpha > 127} for image in small]
    assert max(len(a & b) / len(a | b) for a, b in combinations(outlines, 2)) < 0.56


@pytest.mark.parametrize("colour", [*COLOURS, GREY])
def test_at_22_pixels_an_emoji_shows_its_colour_and_differs_from_the_other_poses(colour):
    files = (io.BytesIO(emoji_png(Face(pose, colour))) for pose in POSES)
    emoji = [on_tray(Image.open(file)).resize((22, 22), Image.Resampling.BOX) for file in files]
    flat = Image.new("RGB", (22, 22), BACKGROUNDS[colour])
    for image in emoji:
        difference = ImageChops.difference(image.convert("RGB"), flat).convert("L")
        assert sum(difference.histogram()[:12]) > 22 * 22 / 5
    assert min(rms_error(*pair) for pair in combinations(emoji, 2)) > 40
