"""Dealing and flipping, for both decks."""

from dataclasses import replace
from random import Random

from .cards import CARDS, Deck, Game, Pose
from .rules import DEALT, label

PILE_ODDS = 1 / 3
_POSES = tuple(Pose)


def deal(players: int, deck: Deck, rng: Random) -> Game:
    cards = tuple(rng.sample(CARDS, len(CARDS)))
    each = DEALT[players]
    game = Game(
        deck=deck,
        pile=cards[players * each :],
        grey_stack=(),
        centre=(),
        tableaux=tuple(cards[seat * each : (seat + 1) * each] for seat in range(players)),
        backs=tuple(card.pose for card in rng.sample(CARDS, len(CARDS))),
        labels={},
    )
    return label(game)


def flip(game: Game, rng: Random) -> Game:
    """Turn the pile's top card onto the grey stack."""
    game = replace(game, pile=game.pile[1:], grey_stack=(game.pile[0], *game.grey_stack))
    return _balance(game, rng) if game.deck is Deck.BALANCED else game


def _balance(game: Game, rng: Random) -> Game:
    """Choose the two things that nobody had seen, so that the pile is right one time in three.

    It looks at which cards are face up, never at who holds them.
    """
    pile_is_right = rng.random() < PILE_ODDS
    face_up = set(game.labels.values())
    fitting = [
        (pose, top)
        for top in game.pile
        for pose in _POSES
        if ((pose, top.colour) not in face_up) == pile_is_right
    ]
    if not fitting:
        return game
    pose, top = rng.choice(fitting)
    backs = list(game.backs)
    backs[CARDS.index(game.grey_stack[0])] = pose
    rest = (card for card in game.pile if card != top)
    return replace(game, pile=(top, *rest), backs=tuple(backs))
