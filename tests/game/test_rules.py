from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.game import dealer, rules
from bot.game.cards import CARDS, PILE, Colour, Deck, Pose
from tests.game.positions import assert_whole, card, cards, position

ANA, BO, CY = range(3)
HANDS = ("red cheering, sky banana", "blue hanging, green running", "")


def asking(grey, pile, centre="yellow banana"):
    return position(grey=grey, pile=pile, tableaux=HANDS, centre=centre)


def settle(game, winner, wrong=()):
    settlement = rules.settle(game, winner, wrong, Random(0))
    assert_whole(settlement.game)
    return settlement


@pytest.mark.parametrize(
    ("players", "dealt", "goal"),
    [
        pytest.param(3, 3, 8, id="three players get 3 and need 8"),
        pytest.param(4, 3, 7, id="four players get 3 and need 7"),
        pytest.param(5, 2, 6, id="five players get 2 and need 6"),
        pytest.param(6, 1, 5, id="six players get 1 and need 5"),
    ],
)
def test_the_deal_and_the_winning_count(players, dealt, goal):
    game = dealer.deal(players, Deck.BALANCED, Random(0))
    assert_whole(game)
    assert [len(tableau) for tableau in game.tableaux] == [dealt] * players
    for held, champion in ((goal - 1, None), (goal, players - 1)):
        tableaux = (*game.tableaux[:-1], game.pile[:held])
        assert rules.champion(replace(game, tableaux=tableaux)) == champion


def test_a_wanted_card_on_top_of_the_pile_is_won_by_slapping_the_pile():
    game = asking("running", "red running")
    assert rules.right_target(game) == PILE
    after = settle(game, CY).game
    assert (after.tableaux[CY], after.pile) == (cards("red running"), game.pile[1:])


def test_a_wanted_card_in_the_centre_is_won_by_slapping_it():
    game = asking("banana", "yellow running")
    assert game.labels[rules.right_target(game)] == card("yellow banana")
    after = settle(game, CY).game
    assert (after.tableaux[CY], after.centre) == (cards("yellow banana"), ())


def test_a_wanted_card_in_someone_elses_tableau_is_taken_from_its_owner():
    game = asking("hanging", "blue running")
    assert game.labels[rules.right_target(game)] == card("blue hanging")
    after = settle(game, CY).game
    assert after.tableaux[BO:] == (cards("green running"), cards("blue hanging"))


def test_protecting_ones_own_card_keeps_it_and_wins_the_top_grey_card():
    after = settle(asking("hanging", "blue running"), BO).game
    assert after.tableaux[BO] == cards("blue hanging, green running, pink sleeping")
    assert after.grey_stack == ()


def test_a_wanted_card_nowhere_to_be_seen_wins_the_top_grey_card_by_slapping_the_pile():
    game = position(
        grey="sleeping", pile="red running", tableaux=HANDS, flipped="sky running, red sleeping"
    )
    assert rules.right_target(game) == PILE
    after = settle(game, CY).game
    assert (after.tableaux[CY], after.pile) == (cards("sky running"), game.pile)


def test_the_deck_has_each_pose_in_each_colour_once():
    assert len(CARDS) == len(set(CARDS)) == 36
    assert (len(Pose), len(Colour)) == (6, 6)


def test_the_prize_is_settled_before_the_penalties_which_go_in_slap_order():
    after, prize, losses = settle(asking("running", "green banana"), CY, [BO, ANA])
    assert (prize, after.tableaux[CY]) == (card("green running"), cards("green running"))
    assert losses == {BO: card("blue hanging"), ANA: card("sky banana")}
    assert after.centre == cards("yellow banana, blue hanging, sky banana")


def test_the_card_lost_is_the_one_held_for_the_shortest_time():
    won = settle(asking("running", "red running"), ANA).game
    assert settle(won, None, [ANA]).losses == {ANA: card("red running")}


def test_with_no_card_to_lose_nothing_is_lost():
    game = asking("running", "red running")
    assert settle(game, None, [CY]) == (game, None, {})


def test_a_crowded_table_puts_the_centres_oldest_under_the_pile_and_reuses_its_letter():
    empty = position(grey="sleeping", pile="pink running", tableaux=("", "", ""))
    crowded = rules.label(replace(empty, centre=CARDS[:26], pile=(CARDS[29], *CARDS[26:29])))
    crowded = replace(crowded, grey_stack=CARDS[30:])
    after, prize, _ = settle(crowded, ANA)
    assert (after.centre, after.pile[-1]) == (CARDS[1:26], CARDS[0])
    assert after.labels == {**crowded.labels, "A": prize}


@pytest.mark.parametrize(("left", "refilled"), [(2, False), (1, True)])
def test_a_pile_under_two_cards_gets_the_grey_stack_shuffled_underneath(left, refilled):
    game = asking("running", "red running")
    low = replace(game, pile=game.pile[:left], grey_stack=game.grey_stack + game.pile[left:])
    after = settle(low, None).game
    assert after.pile[:left] == low.pile
    assert (after.grey_stack == ()) == refilled
    assert after.pile[left:] != low.grey_stack


def test_a_shuffled_deck_has_each_pose_on_six_backs_and_never_changes_its_order():
    game = dealer.deal(3, Deck.SHUFFLED, Random(1))
    assert Counter(game.backs) == dict.fromkeys(Pose, 6)
    assert game.backs != dealer.deal(3, Deck.SHUFFLED, Random(2)).backs
    after = dealer.flip(game, Random(3))
    assert (after.pile, after.grey_stack, after.backs) == (game.pile[1:], game.pile[:1], game.backs)


def test_a_balanced_deck_makes_the_pile_right_one_time_in_three():
    rng = Random(0)
    games = [dealer.flip(dealer.deal(4, Deck.BALANCED, rng), rng) for _ in range(1500)]
    share = sum(rules.right_target(game) == PILE for game in games) / len(games)
    assert share == pytest.approx(1 / 3, abs=0.035)


def test_a_balanced_deck_never_looks_at_who_holds_what():
    for seed in range(30):
        game = dealer.deal(3, Deck.BALANCED, Random(seed))
        swapped = replace(game, tableaux=((), (), game.face_up[:2]), centre=game.face_up[2:])
        one, other = (dealer.flip(each, Random(seed)) for each in (game, swapped))
        assert (one.pile, one.grey_pose) == (other.pile, other.grey_pose)


def test_when_nothing_fits_a_balanced_flip_is_an_ordinary_one():
    game = replace(
        position(grey="banana", pile="red running", tableaux=("",) * 3), deck=Deck.BALANCED
    )
    # The first draw from this seed asks for a face-up card, and there is none.
    assert dealer.flip(game, Random(0)).pile == game.pile[1:]
