"""What cannot be answered exactly is refused, and says where to go."""

import numpy as np
import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    NATURAL,
    Action,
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
from cardrules.presets import CASINO, EUROPEAN, SNACKJACK, SPANISH_21, SWITCH

TWO_KINGS = HandClass(name="two kings", ranks="K K", ends_hand=True)


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        (evolve(SNACKJACK, decks=None, max_hands=40, free_split_on="3"), "too_large"),
        (evolve(SPANISH_21, redraw_on=range(12, 19)), "too_large"),
        (evolve(SWITCH, max_raise=1), "unsupported_field"),
        (evolve(BLACKJACK, ranking=(), target=99, dealer_stands_on=90), "too_large"),
        (evolve(SNACKJACK, hit_after_split=True), "shoe_too_short"),
        (evolve(SNACKJACK, burn_cards=1), "shoe_too_short"),
        (
            evolve(
                EUROPEAN,
                dealer_natural_takes="original",
                natural_after_split=True,
                free_split_on="A",
            ),
            "shared_cap",
        ),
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


def anns_view(rules, cards, banker, bank=1000):
    seats = {"bankrolls": {"ann": 100, "bob": bank}, "banker": banker}
    return view_of(deal(new_table(rules, shoe=Shoe.stacked(cards), **seats), {"ann": 10}), "ann")


@pytest.mark.parametrize("function", [action_values, dealer_odds])
def test_a_banker_has_the_houses_odds_unless_they_choose(function):
    cards, chooses = "10S 6H 6D 9C", evolve(BLACKJACK, banker_chooses=True)
    odds = function(anns_view(BLACKJACK, cards, None))
    assert function(anns_view(BLACKJACK, cards, "bob")) == odds
    assert function(anns_view(chooses, cards, None)) == odds
    with pytest.raises(UnsupportedRules, match="the banker chooses") as caught:
        function(anns_view(chooses, cards, "bob"))
    assert caught.value.code == "banker_chooses"


def test_insurance_is_valued_for_what_the_banker_covers():
    # Of 19, a natural would take 15. The other 4 cover 2 at 2:1, and 16 of 49 cards are tens.
    view = anns_view(evolve(CASINO, decks=1), "9S AH 6D 9C", "bob", bank=19)
    assert action_values(view)[Action.INSURE] == pytest.approx(2 / 10 * (2 * 16 - 33) / 49)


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
