"""Frame time and weight: `render.draw` against the usual way to make such a picture.

The usual way lays the same pieces out in RGBA, from full-colour sprites that are already in
memory, and saves with Pillow's defaults. It shares the product's caches of layout and lettering.
"""

import io
import pickle
import statistics
import subprocess
import sys
import time
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageStat

from render import Scene, draw, lettering, warm_up
from render.art.catalogue import draw_sprites
from render.colours import FELT
from render.frame import compose
from render.pieces import Patch, Stamp

FIRST_FRAME = """
import pickle, sys, time
import render
scene = pickle.load(sys.stdin.buffer)
start = time.perf_counter()
render.warm_up()
warm = time.perf_counter()
render.draw(scene)
print(warm - start, time.perf_counter() - warm)
"""


@cache
def full_colour_sprites():
    """Each sprite, and whether it needs blending: an opaque one is only copied."""
    sprites = draw_sprites().items()
    return {name: (image, image.getextrema()[3][0] < 255) for name, image in sprites}


@lru_cache(4096)
def full_colour_words(line, style):
    size = line.width, line.height
    image = Image.new("RGBA", size, style.paper)
    image.paste(style.ink, mask=Image.frombytes("L", size, lettering.coverage(line)))
    return image


def compose_in_rgba(scene):
    width, height, pieces = compose(scene)
    canvas = Image.new("RGBA", (width, height), FELT)
    for piece in pieces:
        if isinstance(piece, Patch):
            canvas.paste(piece.colour, piece.box)
            continue
        if isinstance(piece, Stamp):
            image, blends = full_colour_sprites()[piece.sprite]
        else:
            image, blends = full_colour_words(piece.line, piece.style), False
        (canvas.alpha_composite if blends else canvas.paste)(image, (piece.left, piece.top))
    return canvas


def save_by_default(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def draw_the_usual_way(scene):
    return save_by_default(compose_in_rgba(scene))


def rms_error(one, other):
    """The root mean square difference of two pictures, on the scale of 0 to 255."""
    difference = ImageChops.difference(one.convert("RGB"), other.convert("RGB"))
    return statistics.fmean(rms**2 for rms in ImageStat.Stat(difference).rms) ** 0.5


def measure(scenes: list[Scene]) -> dict:
    """Draws each scene once each way, by turns, so that both meet the same noise.

    The product goes first, so it alone pays for every new name.
    `same_pixels_bytes_ratio` is a harder comparison: against the product's own picture, in its
    few colours, saved as RGBA.
    """
    warm_up()
    full_colour_sprites()
    for kept in (lettering.fit_words, lettering.coverage, full_colour_words):
        kept.cache_clear()
    ours, theirs, same_pixels, errors = [], [], [], []
    for scene in scenes:
        frame = _timed(draw, scene, ours)
        reference = _timed(draw_the_usual_way, scene, theirs)
        picture = Image.open(io.BytesIO(frame)).convert("RGBA")
        errors.append(rms_error(picture, Image.open(io.BytesIO(reference))))
        same_pixels.append(len(frame) / len(save_by_default(picture)))
    product, usual = _summary(ours), _summary(theirs)
    return {
        "frames": len(scenes),
        "product": product | _cold_start(scenes[0]),
        "usual": usual,
        "speed_up": usual["median_ms"] / product["median_ms"],
        "p99_speed_up": usual["p99_ms"] / product["p99_ms"],
        "bytes_ratio": product["median_bytes"] / usual["median_bytes"],
        "same_pixels_bytes_ratio": statistics.median(same_pixels),
        "worst_rms_error": max(errors),
    }


def _timed(method, scene, samples):
    start = time.perf_counter()
    frame = method(scene)
    samples.append((1000 * (time.perf_counter() - start), len(frame)))
    return frame


def _summary(samples):
    times, weights = zip(*samples, strict=True)
    return {
        "median_ms": statistics.median(times),
        "p99_ms": sorted(times)[len(times) * 99 // 100],
        "median_bytes": statistics.median(weights),
    }


def _cold_start(scene):
    """Loading, and then the first frame, in a process that has drawn nothing."""
    command = [sys.executable, "-c", FIRST_FRAME]
    child = subprocess.run(command, input=pickle.dumps(scene), capture_output=True, check=True)
    loading, drawing = (1000 * float(seconds) for seconds in child.stdout.split())
    return {"warm_up_ms": loading, "first_frame_ms": drawing}
