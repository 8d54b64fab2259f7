"""Plays seeded games with faults and restarts at random. Those with odd seeds run far."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.chaos.game import run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--no-saving", action="store_true", help="to see the checks fail")
    parser.add_argument("--story", action="store_true", help="print all that happens")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    play = partial(run, saving=not options.no_saving, story=options.story)
    with ProcessPoolExecutor() as pool:
        totals = sum(pool.map(play, seeds), Counter())
    for name, count in sorted(totals.items()):
        print(f"{count:7} {name}")
    print(f"{options.games - totals['failed']} passed, {totals['failed']} failed")
    return bool(totals["failed"])


if __name__ == "__main__":
    sys.exit(main())
