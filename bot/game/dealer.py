"""Dealing and flipping, for both decks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from .cards import CARDS, Card, Deck, Game, Pose
from .rules import DEALT, label

T = TypeVar("T")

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


def flip(game: Game, rng: Random, last_wanted: Card | None = None) -> Game:
    """Turn the pile's top card onto the grey stack."""
    game = replace(game, pile=game.pile[1:], grey_stack=(game.pile[0], *game.grey_stack))
    return _balance(game, rng, last_wanted) if game.deck is Deck.BALANCED else game


def deal_questions(face_up: int, pile_is_right: Sequence[bool], rng: Random) -> tuple[Game, ...]:
    """One centre, flipped once for each of `pile_is_right`, with a different wanted card each time.

    A seed deals the same on every version of Python.
    """
    while True:
        grey, *cards = shuffled(CARDS, rng)
        game = Game(
            deck=Deck.BALANCED,
            pile=tuple(cards[face_up:]),
            grey_stack=(grey,),
            centre=tuple(cards[:face_up]),
            tableaux=(),
            backs=tuple(card.pose for card in CARDS),
            labels={},
        )
        game = label(game)
        unasked = {kind: _different_questions(game, kind, rng) for kind in (True, False)}
        # A colour that is missing from the pile can leave too few.
        if all(len(unasked[kind]) >= pile_is_right.count(kind) for kind in unasked):
            return tuple(_reveal(game, *unasked[kind].pop()) for kind in pile_is_right)


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """Python promises the same sequence in every version for `random()`, but not `shuffle()`."""
    return sorted(items, key=lambda _: rng.random())


def _balance(game: Game, rng: Random, last_wanted: Card | None) -> Game:
    """Choose the grey pose and the pile's new top, so that the pile is right one time in three."""
    questions = _questions(game, pile_is_right=rng.random() < PILE_ODDS)
    if not questions:
        return game
    pose, top = rng.choice(questions)
    if (pose, top.colour) == last_wanted:
        others = [(pose, top) for pose, top in questions if (pose, top.colour) != last_wanted]
        pose, top = rng.choice(others or questions)
    return _reveal(game, pose, top)


def _questions(game: Game, pile_is_right: bool) -> list[tuple[Pose, Card]]:
    """Each grey pose and top card that fit. It looks at what is face up, never at who holds it."""
    face_up = set(game.labels.values())
    return [
        (pose, top)
        for top in game.pile
        for pose in _POSES
        if ((pose, top.colour) not in face_up) == pile_is_right
    ]


def _different_questions(game: Game, pile_is_right: bool, rng: Random) -> list[tuple[Pose, Card]]:
    """One for each card that could be wanted, in random order."""
    questions = shuffled(_questions(game, pile_is_right), rng)
    by_wanted = {Card(pose, top.colour): (pose, top) for pose, top in questions}
    return shuffled(by_wanted.values(), rng)


def _reveal(game: Game, pose: Pose, top: Card) -> Game:
    """Put `pose` on the back of the top grey card, and bring `top` to the top of the pile."""
    backs = list(game.backs)
    backs[CARDS.index(game.grey_stack[0])] = pose
    rest = (card for card in game.pile if card != top)
    return replace(game, pile=(top, *rest), backs=tuple(backs))
