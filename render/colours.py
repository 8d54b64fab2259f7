"""Every flat colour in the pictures."""

RGB = tuple[int, int, int]


def _rgb(code: str) -> RGB:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def mix(start: RGB, end: RGB, share: float) -> RGB:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


# The six differ in lightness as well as hue, which keeps them apart for colour-blind players.
BACKGROUNDS = {
    "red": _rgb("E8220E"),
    "yellow": _rgb("FFDD1A"),
    "green": _rgb("0F8068"),
    "sky": _rgb("B2F8FF"),
    "blue": _rgb("2426BE"),
    "pink": _rgb("E453E8"),
    "grey": _rgb("ADADAD"),
}
# From afar a pattern blends with its background, so these must keep the blends apart too.
PATTERN_TINTS = {
    "red": _rgb("FF552D"),
    "yellow": _rgb("FFF281"),
    "green": _rgb("2AA58A"),
    "sky": _rgb("78E8FC"),
    "blue": _rgb("3F4CD5"),
    "pink": _rgb("EC82EE"),
}

INK = _rgb("26130B")
FUR = _rgb("66371B")
SKIN = _rgb("FFDDB0")
BLUSH = _rgb("FF9C8A")
PEEL_SHADE = _rgb("D99400")
LEAF = _rgb("7CC24A")
BARK = _rgb("B07B45")

CREAM = _rgb("FFF8E8")
GOLD = _rgb("FFC93C")
FELT = _rgb("07110E")
TRAY = _rgb("1F3A2F")
NAMEPLATE = _rgb("2F5545")
SLOT = _rgb("1A3128")
MIST = _rgb("A9BDB8")
WOOD = _rgb("4A2A18")

MATERIALS = {"tray": TRAY, "nameplate": NAMEPLATE, "gold": GOLD, "cream": CREAM}
"""What can lie on the felt with rounded corners."""
