"""The two decks, in simulated games with the product's own dealer."""

from random import Random
from statistics import median

from bot.game import dealer, rules
from bot.game.cards import PILE, Deck

GAMES = 4000
MISTAKES = 0.1
PLAYERS = (3, 4, 5, 6)
# From an independent model of the rules, with 4,000 games a cell.
EXPECTED = {
    Deck.SHUFFLED: ((68, 63, 66, 73), (67, 61, 80, 97), (11, 10, 11, 13)),
    Deck.BALANCED: ((34, 34, 34, 34), (2, 5, 7, 13), (14, 12, 14, 17)),
}
ROWS = ("the pile is right, %", "the blind player wins, %", "median rounds, no blind player")


def play(players, deck, rng, *, blind):
    """The champion, and for each round whether the pile was right. Seat 0 may be blind."""
    game, piles, wanted = dealer.deal(players, deck, rng), [], None
    while rules.champion(game) is None:
        game = dealer.flip(game, rng, wanted)
        wanted = rules.wanted_card(game)
        piles.append(rules.right_target(game) == PILE)
        order = rng.sample(range(blind, players), players - blind)
        winner, wrong = None, []
        for seat in [0, *order] if blind else order:
            if piles[-1] if blind and seat == 0 else rng.random() >= MISTAKES:
                winner = seat
                break
            wrong.append(seat)
        game = rules.settle(game, winner, wrong, rng).game
    return rules.champion(game), piles


def cell(players, deck, games, rng):
    fair = [play(players, deck, rng, blind=False)[1] for _ in range(games)]
    blind_wins = sum(play(players, deck, rng, blind=True)[0] == 0 for _ in range(games))
    pile_share = sum(map(sum, fair)) / sum(map(len, fair))
    return 100 * pile_share, 100 * blind_wins / games, median(map(len, fair))


def report(tiny):
    games, rng = 10 if tiny else GAMES, Random(0)
    lines = [f"{games} games a cell, for 3, 4, 5 and 6 players; the expected figure in brackets"]
    for deck, expected_rows in EXPECTED.items():
        rows = zip(*(cell(players, deck, games, rng) for players in PLAYERS), strict=True)
        for name, row, expected in zip(ROWS, rows, expected_rows, strict=True):
            cells = (f"{got:.1f} ({want})" for got, want in zip(row, expected, strict=True))
            lines.append(f"{deck}, {name}: {'  '.join(cells)}")
    return lines
