"""No hole card and the original bet only, where a split hand may not lose to a natural."""

import pytest
from attrs import evolve

from cardrules import NATURAL, Action, HandClass, Shoe, deal, new_table, play, view_of
from cardrules.analysis import action_values, basic_strategy, house_edge
from cardrules.presets import EUROPEAN, SNACKJACK
from tests.analysis.search import Search
from tests.analysis.small_games import random_chart
from tests.analysis.test_against_the_engine import exactly
from tests.analysis.test_resplits import opening_pairs

ORIGINAL_ONLY = {"hole_card": "none", "dealer_natural_takes": "original"}
SEVEN_WINS = evolve(
    SNACKJACK,
    **ORIGINAL_ONLY,
    decks=3,
    resplit_aces=True,
    ranking=(HandClass(name="7", total=7, min_cards=3, ends_hand=True), NATURAL),
    natural_after_split=True,
)
SPADES = HandClass(name="spades", ranks="A 3", suit="spades", pays=3)


@pytest.mark.parametrize(
    "changes",
    [
        {"hit_after_split": True, "double_after_split": True},
        {"max_hands": 3, "natural_collects": 2, "natural_ties": "player"},
        {"ranks": {"A": 2, "2": 1, "3": 1}, "decks": 5, "bonuses": [SPADES]},
    ],
    ids=range(3),
)
def test_any_chart_against_the_engine(changes):
    rules = evolve(SEVEN_WINS, **changes)
    chart = (
        random_chart(rules, seed=1).with_cell("pair A", 3, "split").with_cell("pair 2", 3, "split")
    )
    chart = chart.with_cell("pair 3", "A", "split")
    search = Search(rules, chart, suits=bool(rules.bonuses))
    assert -house_edge(rules, chart) == exactly(search.expectation())


def test_with_one_card_to_each_split_hand_no_play_is_better():
    rules = evolve(SEVEN_WINS, decks=2)
    search = Search(rules)
    assert -house_edge(rules) == exactly(search.expectation())
    assert len(opening_pairs(search)) == 9
    for view, values in opening_pairs(search).values():
        assert action_values(view) == exactly(values)


@pytest.mark.parametrize(("second", "loses"), [("2H", 0), ("3C", 1)])
def test_a_later_hand_bears_the_cap_only_if_the_first_has_escaped(second, loses):
    rules = evolve(SEVEN_WINS, decks=None, hit_after_split=True, hit_split_aces=True)

    def standing(rules):
        table = deal(new_table(rules, shoe=Shoe.stacked(f"AS 3H AD {second} 2D")), 1)
        table = play(table, "split")
        if table.turn.hand_index == 0:
            table = play(table, "stand")
        return action_values(view_of(table, "player"))[Action.STAND]

    uncapped = standing(evolve(rules, dealer_natural_takes="all"))
    # A quarter of the time the dealer's 3 becomes a natural.
    assert standing(rules) == exactly(uncapped + (1 - loses) / 4)


def test_a_21_that_always_wins_at_a_european_table():
    wins = HandClass(name="21", total=21, min_cards=3)
    rules = evolve(EUROPEAN, dealer_natural_takes="original", ranking=(wins, NATURAL), max_hands=3)
    chart = basic_strategy(rules)
    assert chart["pair 8", 10] == (Action.SPLIT,)
    assert 0 < house_edge(rules, chart) - house_edge(rules) < 1e-4
