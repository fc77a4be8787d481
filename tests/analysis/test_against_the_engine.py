"""On small random games, the analyser equals an exhaustive search through the engine.

The seeds are among those whose search is quick. For a longer run over the first 200, use
``python -m tests.analysis.test_against_the_engine 200``.
"""

import sys
from random import Random

import pytest
from attrs import evolve

from cardrules import Action, Bet, TurnKind, UnsupportedRules
from cardrules.analysis import action_values, house_edge
from cardrules.presets import SNACKJACK
from tests.analysis.search import Search
from tests.analysis.small_games import random_chart, small_custom, small_rules, small_variant


def exactly(value):
    return pytest.approx(value, rel=0, abs=1e-12)


def check_best_play(seed, suits=False, make=small_rules):
    rules = make(seed, suits=suits)
    search = Search(rules, suits=suits)
    assert -house_edge(rules) == exactly(search.expectation())
    decisions = [(view, values) for view, values in search.decisions if not insured(view)]
    for view, values in Random(seed).sample(decisions, min(len(decisions), 25)):
        if view.turn.kind is TurnKind.INSURANCE:
            values = {action: values[action] - values[Action.DECLINE] for action in values}
        assert action_values(view) == exactly(values)


def insured(view):
    return any(getattr(event, "action", None) is Action.INSURE for event in view.events)


def check_chart(seed, max_hands, suits=False, make=small_rules):
    rules = make(seed, max_hands=max_hands, suits=suits)
    try:
        chart = random_chart(rules, seed)
    except UnsupportedRules as error:
        assert error.code in ("shared_cap", "uneven_pair")
        ranking = [each for each in rules.ranking if each.name != "low"]
        rules = evolve(rules, dealer_natural_takes="all", split_on="rank", ranking=ranking)
        chart = random_chart(rules, seed)
    assert -house_edge(rules, chart) == exactly(Search(rules, chart, suits=suits).expectation())


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 5, 7, 8, 9, *range(15, 26)])
def test_best_play_without_splits(seed):
    check_best_play(seed)


@pytest.mark.parametrize("seed", [8, 12])
def test_best_play_where_suits_matter(seed):
    check_best_play(seed, suits=True)


@pytest.mark.sampled(3)
@pytest.mark.parametrize("seed", [0, 1, 2, 4, 6, 7, 8, *range(12, 21)])
def test_any_chart_with_splits(seed):
    check_chart(seed, max_hands=2 + seed % 2)


@pytest.mark.parametrize("seed", [8, 12])
def test_any_chart_with_splits_where_suits_matter(seed):
    check_chart(seed, max_hands=2, suits=True)


@pytest.mark.parametrize("seed", [4, 12])
def test_any_chart_with_four_hands(seed):
    check_chart(seed, max_hands=4)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", [0, 1, 3, 4, 7, 8, 9, 11, 12, 16, 18, *range(21, 30)])
def test_best_play_of_variants(seed):
    check_best_play(seed, make=small_variant)


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 6, 7, 8, 10, 14, *range(16, 23), 24, 25, 27, 29])
def test_any_chart_of_variants(seed):
    check_chart(seed, max_hands=2 + seed % 2, make=small_variant)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", [0, 2, 3, 4, 6, 9, 11, 12, 13])
def test_best_play_with_custom_cards(seed):
    check_best_play(seed, make=small_custom)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", [0, 3, 4, 5, 7, 8, 9, 10, 12])
def test_any_chart_with_custom_cards(seed):
    check_chart(seed, max_hands=2, make=small_custom)


def test_every_decision_in_snackjack():
    search = Search(SNACKJACK)
    assert search.expectation() == exactly(27 / 140)
    assert any(Action.SPLIT in values for _, values in search.decisions)
    for view, values in search.decisions:
        assert action_values(view) == exactly(values)


@pytest.mark.parametrize("free", [{}, {"free_double_on": (4, 5), "free_split_on": "2 3"}])
def test_every_decision_of_a_back_bettor(free):
    rules = evolve(SNACKJACK, decks=2, max_back_bets=1, **free)
    search = Search(rules)
    search.expectation([Bet("ann", 5, behind={"bob": 2})], player="bob")
    asked = [(view, values) for view, values in search.decisions if view.player == "bob"]
    assert {len(view.hand.cards) for view, _ in asked} == {1, 2}
    for view, values in asked:
        assert action_values(view) == exactly({action: values[action] / 2 for action in values})


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        print("seed", seed, flush=True)
        for make in (small_rules, small_variant, small_custom):
            check_best_play(seed, make=make)
            check_chart(seed, max_hands=2 + seed % 2, make=make)
