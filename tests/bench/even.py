"""Even matches, in simulated games through the product's own table."""

from random import Random
from statistics import median

from bot.table import summary
from bot.table.state import Round
from tests.table.driver import ANA, TableDriver

SERIES = 3000
"""A share of 20% then has a standard error of 0.7 points."""
PEOPLE, SLOWER = range(4), (2, 3)
# The model gives only the median. The spread is chosen to match its plain games.
MEDIAN_TIME, SPREAD, MISTAKES = 2.0, 0.3, 0.1
# From an independent model of the rules, with 3,000 series a cell: plain, then three even games.
EXPECTED = {0.5: (4, 20, 50, 50), 1.0: (0, 4, 42, 52)}
EXPECTED_ROUNDS = (12, 15)


def play(game, lag, rng):
    while not game.is_over:
        game.flip()
        times = {
            u: MEDIAN_TIME * rng.lognormvariate(0, SPREAD) + lag * (u in SLOWER) for u in PEOPLE
        }
        for user in sorted(times, key=times.get):
            game.wait_until(game.flipped + times[user])
            if isinstance(game.table.phase, Round):
                target = game.wrong if rng.random() < MISTAKES else game.answer
                game.click(user, target, at=times[user])
        game.result()
    return game.table


def slower_wins(lag, rng):
    """Whether one of the slower two wins: a plain game, then each of three even matches."""
    tables = [play(TableDriver(4, seed=rng.random()), lag, rng)]
    game = TableDriver(4, seed=rng.random(), even=True)
    for _ in range(3):
        tables.append(play(game, lag, rng))
        game.rematch(ANA)
    return [summary.winner(table).id in SLOWER for table in tables]


def median_rounds(games, rng, *, even):
    tables = (play(TableDriver(4, seed=rng.random(), even=even), 0, rng) for _ in range(games))
    return median(len(table.history) for table in tables)


def report(tiny):
    series, rng = 2 if tiny else SERIES, Random(0)
    lines = [f"{series} series a cell: plain, then even games 1 to 3; the expected in brackets"]
    for lag, expected in EXPECTED.items():
        columns = zip(*(slower_wins(lag, rng) for _ in range(series)), strict=True)
        shares = (100 * sum(column) / series for column in columns)
        cells = (f"{got:.1f} ({want})" for got, want in zip(shares, expected, strict=True))
        lines.append(f"two of four are {lag} s slower, and win, %: {'  '.join(cells)}")
    rounds = (median_rounds(series, rng, even=even) for even in (False, True))
    cells = (f"{got:.1f} ({want})" for got, want in zip(rounds, EXPECTED_ROUNDS, strict=True))
    return [*lines, f"median rounds among equals, plain and even: {'  '.join(cells)}"]
