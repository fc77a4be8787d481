"""What cannot be answered exactly is refused, and says where to go."""

import numpy as np
import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    NATURAL,
    CardRulesError,
    HandClass,
    InvalidRules,
    Shoe,
    UnsupportedRules,
    deal,
    new_table,
    play,
    view_of,
)
from cardrules.analysis import action_values, basic_strategy, dealer_odds, house_edge
from cardrules.presets import EUROPEAN, SNACKJACK

TWO_KINGS = HandClass(name="two kings", ranks="K K", ends_hand=True)


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        (evolve(BLACKJACK, max_hands=9), "too_large"),
        (evolve(BLACKJACK, ranking=(), target=99, dealer_stands_on=90), "too_large"),
        (evolve(SNACKJACK, hit_after_split=True), "shoe_too_short"),
        (evolve(SNACKJACK, burn_cards=1), "shoe_too_short"),
        (evolve(EUROPEAN, dealer_natural_takes="original", natural_after_split=True), "shared_cap"),
        (evolve(EUROPEAN, ranking=(NATURAL, TWO_KINGS)), "uneven_pair"),
    ],
)
def test_unsupported_rules_point_to_the_simulator(rules, code):
    with pytest.raises(UnsupportedRules, match="simulate") as caught:
        house_edge(rules)
    assert caught.value.code == code


@pytest.mark.parametrize("function", [action_values, dealer_odds])
def test_the_last_cards_of_a_shoe(function):
    table = deal(new_table(SNACKJACK, shoe=Shoe.stacked("3S 3H 3D 3C 2S AS 2H AH")), 1)
    table = deal(play(table, "stand"), 1)
    with pytest.raises(UnsupportedRules, match="could run out"):
        function(view_of(table, "player"))


@pytest.mark.parametrize("function", [house_edge, basic_strategy, action_values, dealer_odds])
def test_a_table_is_neither_rules_nor_a_view(function):
    with pytest.raises(CardRulesError, match=r"is not a (TableRules|View): pass"):
        function(new_table(BLACKJACK, seed=1))


def test_only_a_chart_that_fits_can_be_priced():
    with pytest.raises(InvalidRules, match="is not a Chart"):
        house_edge(BLACKJACK, lambda view: "stand")
    with pytest.raises(InvalidRules, match="target"):
        house_edge(BLACKJACK, basic_strategy(SNACKJACK))


def test_counts_may_be_numpy_integers():
    counts = {"decks": np.int8(100), "max_hands": np.uint8(3), "target": np.int64(7)}
    plain = {name: int(count) for name, count in counts.items()}
    assert house_edge(evolve(SNACKJACK, **counts)) == house_edge(evolve(SNACKJACK, **plain))
    chart = basic_strategy(SNACKJACK)
    assert chart[np.int64(5), np.int64(2)] == chart["hard 5", 2]


def test_a_huge_shoe_is_nearly_an_infinite_one():
    rules = evolve(SNACKJACK, ranks={"A": 100, "2": 100, "3": 200})
    infinite = house_edge(evolve(rules, decks=None))
    assert house_edge(evolve(rules, decks=100)) == pytest.approx(infinite, abs=1e-4)
