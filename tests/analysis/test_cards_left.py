"""Odds for the cards that are left in a shoe."""

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Action,
    InvalidCard,
    Rank,
    Shoe,
    UnsupportedRules,
    deal,
    new_table,
    play,
    view_of,
)
from cardrules.analysis import basic_strategy, house_edge, side_bet_edge
from cardrules.presets import SNACKJACK, SPANISH_21
from tests.analysis.test_against_the_engine import exactly
from tests.analysis.test_reference_figures import BY_VALUE, rows

SHOES = rows("shoe_edges.csv")
PLAYS_SPLITS_OTHERWISE = {25: 2e-4, 26: 2e-6}
"""He plays a split hand as the same cards unsplit, which in these small shoes costs him so much."""


@pytest.mark.sampled(2)
@pytest.mark.parametrize("place", [1, 10, 16, 22, 23, 25, 26, 28])
def test_farmers_edges_of_shoes(place):
    row = SHOES[place]
    rules = evolve(
        BY_VALUE,
        decks=int(row["decks"]),
        dealer_hits_soft_17=row["dealer_hits_soft_17"] == "1",
        double_after_split=row["double_after_split"] == "1",
        max_hands=int(row["max_hands"]),
        surrender="late" if row["late_surrender"] == "1" else "none",
    )
    shoe = {"A": int(row["n1"])} | {pips: int(row[f"n{pips}"]) for pips in range(2, 11)}
    his_loss = float(row["house_edge_percent"]) - 100 * house_edge(rules, shoe=shoe)
    assert -1e-9 < his_loss < PLAYS_SPLITS_OTHERWISE.get(place, 1e-9)


def test_the_unseen_cards_are_priced_as_a_deck_of_just_those():
    rules = evolve(SNACKJACK, decks=3, penetration="1/2")
    table = play(deal(new_table(rules, shoe=Shoe.stacked("3S 3H 2S 3D")), 1), "stand")
    rest = evolve(SNACKJACK, ranks={"A": 6, "2": 5, "3": 9})
    for shoe in (view_of(table).unseen, {Rank.ACE: 6, 2: 5, "3": 9, "K": 0}):
        assert house_edge(rules, shoe=shoe) == exactly(house_edge(rest))
        assert basic_strategy(rules, shoe=shoe).cells == basic_strategy(rest).cells


def test_an_infinite_deck_takes_the_numbers_as_proportions():
    rules = evolve(SNACKJACK, decks=None)
    edge = house_edge(evolve(rules, ranks="A 2 2 3"))
    assert house_edge(rules, shoe={"A": 100, 2: 200, 3: 100}) == exactly(edge)


def test_ranks_in_proportion_leave_an_infinite_deck_its_suits():
    rules = evolve(BLACKJACK, decks=None, side_bets=["21+3"])
    usual = exactly(side_bet_edge(rules, "21+3"))
    for times in (1, 999_999):
        for shoe in (dict.fromkeys(Rank, 1), dict.fromkeys("A23456789", 1) | {10: 4}):
            shoe = {rank: number * times for rank, number in shoe.items()}
            assert side_bet_edge(rules, "21+3", shoe=shoe) == usual
            assert house_edge(rules, shoe=shoe) == exactly(house_edge(rules))


def test_odd_cards_go_to_each_suit_in_turn():
    rules = evolve(BLACKJACK, side_bets=["21+3"])
    by_card = {
        f"{rank}{suit}": 1 + (suit == "SHDC"[place % 4])
        for place, rank in enumerate(Rank)
        for suit in "SHDC"
    }
    by_rank = side_bet_edge(rules, "21+3", shoe=dict.fromkeys(reversed(Rank), 5))
    assert by_rank == exactly(side_bet_edge(rules, "21+3", shoe=by_card))


def test_tens_are_all_the_ten_values_however_few_unless_a_court_card_is_named():
    rules = evolve(BLACKJACK, side_bets=["perfect_pairs"])

    def edge(shoe):
        return side_bet_edge(rules, "perfect_pairs", shoe={"A": 8} | shoe)

    assert edge({10: 16}) == exactly(edge(dict.fromkeys("TJQK", 4)))
    assert edge({10: 16, "K": 0}) == exactly(edge({f"10{suit}": 4 for suit in "SHDC"}))


def test_a_chart_for_few_ranks_keeps_the_usual_play_of_the_others():
    chart = basic_strategy(BY_VALUE, shoe={5: 24, 6: 24, 10: 10})
    assert chart["hard 16", 6][0] is not Action.STAND  # Four cards in ten make 21.
    assert chart["hard 16", 4] == chart["soft 19", 6] == (Action.STAND,)


@pytest.mark.parametrize(
    ("shoe", "code", "words"),
    [
        ([4, 4], "invalid_shoe", "shoe is a list"),
        ({}, "invalid_shoe", "no cards"),
        ({"A": -1}, "invalid_shoe", "-1 is not a number of cards"),
        ({"A": 1.5}, "invalid_shoe", "not a number of cards"),
        ({"X": 1}, "invalid_shoe", "neither a rank nor a card"),
        ({"A": 1, "ace": 1}, "invalid_shoe", "A twice"),
        ({"A": 1, "AS": 1}, "invalid_shoe", "both as a card and under its rank"),
        ({"A": 25}, "impossible_shoe", "holds 24"),
        ({"AS": 7}, "impossible_shoe", "holds 6"),
        ({"K": 25, "Q": 1}, "impossible_shoe", "holds 24"),
        ({10: 73}, "impossible_shoe", "holds 72"),
    ],
)
def test_a_shoe_that_cannot_be_is_refused(shoe, code, words):
    with pytest.raises(InvalidCard, match=words) as caught:
        house_edge(SPANISH_21, shoe=shoe)
    assert caught.value.code == code


@pytest.mark.parametrize("function", [house_edge, basic_strategy])
@pytest.mark.parametrize("shoe", [{10: 1}, {10: 4}, {"A": 5, 2: 5, 3: 5}])
def test_a_shoe_that_could_run_out_is_refused(function, shoe):
    with pytest.raises(UnsupportedRules, match=r"shoe is too small.*add cards") as caught:
        function(BLACKJACK, shoe=shoe)
    assert caught.value.code == "shoe_too_short"
