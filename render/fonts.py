"""Nunito, the one typeface."""

from importlib.resources import files

from PIL import ImageFont

FONT_FILE = files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"


def open_font(size: int, *, weight: int = 800) -> ImageFont.FreeTypeFont:
    """A font of the caller's own: FreeType's are not safe to share between threads."""
    # The basic engine is in every Pillow, so words take the same room on every machine.
    font = ImageFont.truetype(str(FONT_FILE), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font
