"""Known rounds for the games that are only data."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from attrs import evolve

from cardrules import (
    FIVE_CARD_CHARLIE,
    NATURAL,
    SEVEN_CARD_CHARLIE,
    SIX_CARD_CHARLIE,
    Bet,
    Shoe,
    cost,
    deal,
    new_table,
    play,
    view_of,
)
from cardrules.presets import DOUBLE_EXPOSURE, FREE_BET, SNACKJACK, SPANISH_21, SUPER_FUN_21
from cardrules.testing import check_round
from tests.engine.helpers import blackjack, position, spades


@pytest.mark.parametrize(
    "hand, net",
    [
        ("KS 5H 6D", 10),
        ("2S 3H 7D 9C", 10),
        ("2S 3H 4D 5C 7S", 15),
        ("2S 3H 4D 5C 3S 4S", 20),
        ("2S 3H 2D 3C 3S 4S 4H", 30),
        ("2S 3H 2D 3C 3S 2S 2H 4H", 30),
        *[(f"{a}S {b}H {c}S", 15) for a, b, c in permutations("678")],
        ("8H 6H 7H", 20),
        ("7S 8S 6S", 30),
        ("7S 7S 7C", 15),
        ("7D 7D 7D", 20),
        ("7S 7S 7S", 30),
    ],
)
def test_spanish_21_pays_each_bonus_at_once_unless_doubled(hand, net):
    first, second, *drawn = hand.split()
    cards, hits = f"{first} KD {second} 6C {' '.join(drawn)}", "hit " * (len(drawn) - 1)
    check_round(SPANISH_21, cards, hits + "hit", net=net)
    check_round(SPANISH_21, cards, hits + "double", net=20)


def test_spanish_21():
    check_round(SPANISH_21, spades("AAKK"), net=15)
    check_round(SPANISH_21, spades("7K79 77 Q"), "split hit stand", net=20)
    check_round(SPANISH_21, spades("AKA8 A K 27 9 8"), "split split hit double stand stand", net=40)
    check_round(SPANISH_21, spades("KK69"), "surrender", net=-5)
    check_round(SPANISH_21, spades("2K394"), "hit !surrender stand", net=-10)


def test_rescue_gives_back_half_of_the_doubled_stake():
    check_round(SPANISH_21, spades("5K692"), "double !hit !double surrender", net=-10)
    check_round(SPANISH_21, spades("8K89 32 K"), "split double surrender stand", net=-20)
    check_round(SPANISH_21, spades("KK29K"), "double", net=-20)
    redoubling = evolve(SPANISH_21, max_doubles=3)
    check_round(redoubling, spades("2K3945"), "double double surrender", net=-20)
    check_round(redoubling, spades("2K39456"), "double double double !double stand", net=80)


def test_double_exposure():
    assert None not in view_of(position(DOUBLE_EXPOSURE, spades("TT99"))).dealer.cards
    check_round(DOUBLE_EXPOSURE, spades("TT99"), "stand", net=-10)
    check_round(DOUBLE_EXPOSURE, spades("AAKK"), net=10)
    check_round(DOUBLE_EXPOSURE, spades("ATK5"), net=10)
    check_round(DOUBLE_EXPOSURE, spades("8T87 8 3T"), "split !split stand !double hit", net=0)


@pytest.mark.parametrize(
    "rest, net", [("T 2", 20), ("9 4", 0), ("T 6", 0), ("T 7", 20), ("5 2", -10)]
)
def test_a_free_double_wins_like_a_real_one_and_is_worth_nothing_otherwise(rest, net):
    table = check_round(FREE_BET, spades("5T66" + rest), "double", bankrolls={"ann": 10}, net=net)
    assert (table.results[0].stake, table.results[0].free_stake) == (10, 10)


@pytest.mark.parametrize(
    "hand, double, split",
    [("45", 0, None), ("55", 0, 0), ("44", 10, 0), ("A8", 10, None), ("AA", 10, 0), ("KT", 10, 10)],
)
def test_what_is_free(hand, double, split):
    table = position(FREE_BET, spades(f"{hand[0]}9{hand[1]}9"))
    assert cost(table, "double") == double
    assert split is None or cost(table, "split") == split


def test_only_two_hard_cards_double_for_free():
    rules = evolve(FREE_BET, double_max_cards=3, free_double_on=[9, 19])
    assert cost(position(rules, spades("29394"), "hit"), "double") == 10
    assert cost(position(rules, spades("A989")), "double") == 10


def test_a_free_split_hand_has_the_bet_that_a_sized_double_goes_by():
    rules = evolve(FREE_BET, max_double_bets=3, free_double_on=())
    table = position(rules, spades("8 6 8 T 9 4"), "split stand")
    assert (table.turn.hand.free_stake, cost(table, "double")) == (10, 30)


def test_a_free_double_of_a_free_hand_adds_to_its_free_stake():
    table = position(FREE_BET, spades("8 7 8 T 9 3 9"), "split stand double")
    assert [(each.stake, each.free_stake, each.net) for each in table.results][1] == (0, 20, 20)


def test_free_splits():
    check_round(FREE_BET, spades("8T89 TT"), "split stand stand", net=-10)
    check_round(FREE_BET, spades("8T87 3T 3T"), "split double double", net=40)
    check_round(FREE_BET, spades("8T87 T 4T"), "split stand double", net=0)
    check_round(FREE_BET, spades("8T87 T 49"), "split stand double", net=30)
    rules, bets = evolve(FREE_BET, max_back_bets=1), [Bet("ann", 10, behind={"bob": 100})]
    actions, net = "split follow stand stand", {"ann": 20, "bob": 200}
    check_round(rules, spades("8T87 TT"), actions, bets=bets, net=net)


def test_a_dealers_22_pushes_plain_totals_only():
    bets, net = {"ann": 10, "bob": 10, "cat": 10}, {"ann": 15, "bob": 0, "cat": -10}
    check_round(FREE_BET, spades("ATT6 KT66 T T"), "stand hit", bets=bets, net=net)
    trick = blackjack(dealer_pushes_on=22, ranking=["five_card_trick"])
    check_round(trick, spades("2636222T"), "hit hit hit", net=20)


def test_super_fun_21():
    check_round(SUPER_FUN_21, "AS AH KD KH", net=10)
    check_round(SUPER_FUN_21, "AD AH KD KH", net=20)
    check_round(SUPER_FUN_21, "AD 9H AS 9S KD KS", "split", net=20)
    check_round(SUPER_FUN_21, spades("2T3T457"), "hit hit hit", net=20)
    check_round(SUPER_FUN_21, spades("2T3T4534"), "hit hit hit hit", net=20)
    check_round(SUPER_FUN_21, spades("2T3T2232"), "hit hit hit hit", net=10)
    check_round(SUPER_FUN_21, spades("2T3T457"), "hit hit double", net=20)
    check_round(SUPER_FUN_21, spades("2T3T2232"), "hit hit hit double stand", net=-20)
    check_round(SUPER_FUN_21, spades("2T3T47"), "hit hit surrender", net=-5)
    check_round(SUPER_FUN_21, spades("8T8T 7 32"), "split surrender double surrender", net=-15)


@pytest.mark.parametrize(
    "charlie, hits", [(FIVE_CARD_CHARLIE, 3), (SIX_CARD_CHARLIE, 4), (SEVEN_CARD_CHARLIE, 5)]
)
def test_a_charlie_wins_at_once_but_loses_to_a_natural(charlie, hits):
    rules = blackjack(ranking=[NATURAL, charlie], hole_card="no_peek")
    check_round(rules, spades("2T2T" + "2" * hits), "hit " * hits, net=10)
    check_round(rules, spades("2T2A" + "2" * hits), "hit " * hits, net=-10)
    check_round(rules, spades("T2T2" + "2" * 7), "stand", net=10)


def best_total_of(tables):
    """The summed result of the best play, where tables that look alike must be played alike."""
    by_view = {}
    for table in tables:
        by_view.setdefault(view_of(table, "ann"), []).append(table)
    return sum(
        max(
            best_total_of([play(table, action) for table in alike]) for action in view.legal_actions
        )
        if view.turn
        else sum(table.bankrolls["ann"] for table in alike)
        for view, alike in by_view.items()
    )


def test_snackjack_over_every_order_of_its_deck_is_worth_27_in_140():
    # The game is Ethier and Lee's, arXiv 1906.01220. Suits play no part, so each order of ranks
    # stands for equally many orders of cards.
    deck = view_of(new_table(SNACKJACK)).unseen
    ranks = Counter(card.rank for card, copies in deck.items() for _ in range(copies))
    assert ranks == {"A": 2, "2": 2, "3": 4}
    orders = set(permutations(ranks.elements()))
    shoes = [Shoe.stacked(spades(order)) for order in orders]
    tables = [deal(new_table(SNACKJACK, shoe=shoe), {"ann": 1}) for shoe in shoes]
    assert Fraction(best_total_of(tables), len(orders)) == Fraction(27, 140)
