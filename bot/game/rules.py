"""What is wanted, what a slap wins or costs, and who has won."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from .cards import LETTERS, PILE, Card, Cards, Game, Target

DEALT = {3: 3, 4: 3, 5: 2, 6: 1}
GOALS = {3: 8, 4: 7, 5: 6, 6: 5}
FEWEST_PLAYERS, MOST_PLAYERS = min(GOALS), max(GOALS)


class Spot(StrEnum):
    """Where the wanted card is."""

    PILE_TOP = auto()
    CENTRE = auto()
    TABLEAU = auto()
    HIDDEN = auto()


class Settlement(NamedTuple):
    game: Game
    prize: Card | None
    losses: Mapping[int, Card]


def goal(game: Game) -> int:
    return GOALS[len(game.tableaux)]


def champion(game: Game) -> int | None:
    """The seat whose tableau holds the winning count."""
    needed = goal(game)
    return next((seat for seat, cards in enumerate(game.tableaux) if len(cards) >= needed), None)


def wanted_card(game: Game) -> Card:
    """The grey monkey's pose, in the colour that tops the pile."""
    return Card(game.grey_pose, game.pile[0].colour)


def right_target(game: Game) -> Target:
    """The wanted card if it lies face up; otherwise the pile."""
    return game.letters.get(wanted_card(game), PILE)


def wanted_spot(game: Game) -> Spot:
    wanted = wanted_card(game)
    if wanted == game.pile[0]:
        return Spot.PILE_TOP
    if wanted in game.centre:
        return Spot.CENTRE
    return Spot.HIDDEN if game.owner_of(wanted) is None else Spot.TABLEAU


def settle(game: Game, winner: int | None, wrong: Sequence[int], rng: Random) -> Settlement:
    """Give the prize, take a card for each wrong slap in turn, then tidy the table."""
    prize = None
    if winner is not None:
        prize = _prize(game, winner)
        game = _add_to_tableau(_pick_up(game, prize), winner, prize)
    losses = {}
    for seat in wrong:
        if game.tableaux[seat]:
            losses[seat] = newest = game.tableaux[seat][-1]
            game = replace(_pick_up(game, newest), centre=(*game.centre, newest))
    return Settlement(label(_refill_pile(_thin_centre(game), rng)), prize, losses)


def label(game: Game) -> Game:
    """A card keeps its letter while it lies face up; a new one takes the lowest that is free."""
    face_up = game.face_up
    labels = {letter: card for letter, card in game.labels.items() if card in face_up}
    new = [card for card in face_up if card not in labels.values()]
    free = [letter for letter in LETTERS if letter not in labels]
    labels.update(zip(free, new, strict=False))
    return replace(game, labels=dict(sorted(labels.items())))


def _prize(game: Game, winner: int) -> Card:
    """The wanted card, unless it is hidden or the winner's own: then the top grey card."""
    wanted = wanted_card(game)
    if wanted_spot(game) is Spot.HIDDEN or game.owner_of(wanted) == winner:
        return game.grey_stack[0]
    return wanted


def _pick_up(game: Game, card: Card) -> Game:
    def without(cards: Cards) -> Cards:
        return tuple(other for other in cards if other != card) if card in cards else cards

    return replace(
        game,
        pile=without(game.pile),
        grey_stack=without(game.grey_stack),
        centre=without(game.centre),
        tableaux=tuple(map(without, game.tableaux)),
    )


def _add_to_tableau(game: Game, seat: int, card: Card) -> Game:
    tableaux = list(game.tableaux)
    tableaux[seat] += (card,)
    return replace(game, tableaux=tuple(tableaux))


def _thin_centre(game: Game) -> Game:
    """There is one letter a card; beyond that, the centre's oldest go under the pile."""
    excess = len(game.face_up) - len(LETTERS)
    if excess <= 0:
        return game
    return replace(game, pile=game.pile + game.centre[:excess], centre=game.centre[excess:])


def _refill_pile(game: Game, rng: Random) -> Game:
    """A flip needs two cards; with fewer, the grey stack is shuffled and goes underneath."""
    if len(game.pile) >= 2:
        return game
    shuffled = tuple(rng.sample(game.grey_stack, len(game.grey_stack)))
    return replace(game, pile=game.pile + shuffled, grey_stack=())
