"""Positions written the way a player would say them."""

from bot.game.cards import CARDS, Card, Colour, Deck, Game, Pose
from bot.game.rules import label


def card(name):
    colour, pose = name.split()
    return Card(Pose(pose), Colour(colour))


def cards(names):
    return tuple(card(name) for name in names.split(", ") if name)


def position(*, grey, pile, tableaux, centre="", flipped="pink sleeping"):
    """Just after a flip. Every card that is not named lies in the pile, under its top card."""
    hands, middle, stack = tuple(map(cards, tableaux)), cards(centre), cards(flipped)
    named = {card(pile), *stack, *middle, *sum(hands, ())}
    game = Game(
        deck=Deck.SHUFFLED,
        pile=(card(pile), *(other for other in CARDS if other not in named)),
        grey_stack=stack,
        centre=middle,
        tableaux=hands,
        backs=(Pose(grey),) * len(CARDS),
        labels={},
    )
    return label(game)


def assert_whole(game):
    assert sorted(game.pile + game.grey_stack + game.face_up) == sorted(CARDS)
    assert sorted(game.labels.values()) == sorted(game.face_up)
