"""Frame time, on the boards of real games that take turns as a busy process's do.

Strips are left out: each is drawn once and then kept, which would flatter the median.
"""

from itertools import islice, zip_longest
from random import Random

from bot.display.components import DisplayFeatures
from bot.display.scene import board_of
from bot.display.wording import Wording
from bot.table.state import Player
from tests.bench import frames
from tests.table.driver import TableDriver

GAMES = 32
MISTAKES = 0.1
SYLLABLES = ("an", "bo", "cy", "da", "el", "fé", "gu", "ka", "lo", "mi", "ñu", "ra", "zoë", "ми")


def invent_names(count, rng):
    return ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 6))).title() for _ in range(count)]


def tables_of_a_game(names, seed, **options):
    """After the deal, each flip and each result. People slap in any order, and sometimes err."""
    players = [Player(user, name) for user, name in enumerate(names)]
    game, rng = TableDriver(players=players, seed=seed, **options), Random(seed)
    while True:
        yield game.table
        if game.is_over:
            return
        game.flip()
        yield game.table
        for place, user in enumerate(rng.sample(range(len(players)), len(players))):
            target = game.wrong if rng.random() < MISTAKES else game.answer
            game.click(user, target, at=1 + place / 10)
        game.result()


def boards_of_a_game(names, seed):
    for table in islice(tables_of_a_game(names, seed), 0, None, 2):
        yield board_of(table, Wording(table, DisplayFeatures()))


def report(tiny):
    rng = Random(0)

    games = [
        boards_of_a_game(invent_names(3 + seed % 4, rng), seed)
        for seed in range(1 if tiny else GAMES)
    ]
    scenes = [scene for turn in zip_longest(*games) for scene in turn if scene]
    found = frames.measure(scenes[:3] if tiny else scenes)
    ours, usual = found["product"], found["usual"]
    return [
        f"{found['frames']} boards from {len(games)} games of 3 to 6 players",
        f"median: {ours['median_ms']:.2f} ms against {usual['median_ms']:.1f} ms, "
        f"{found['speed_up']:.1f} times faster (target: 25)",
        f"p99: {ours['p99_ms']:.2f} ms against {usual['p99_ms']:.1f} ms",
        f"bytes: {ours['median_bytes']:.0f} against {usual['median_bytes']:.0f}, "
        f"{found['bytes_ratio']:.1%} (target: 35%); "
        f"{found['same_pixels_bytes_ratio']:.1%} of our own pixels saved as RGBA",
        f"worst RMS difference: {found['worst_rms_error']:.1f} in 255",
        f"first frame: {ours['first_frame_ms']:.1f} ms; loading: {ours['warm_up_ms']:.0f} ms",
    ]
