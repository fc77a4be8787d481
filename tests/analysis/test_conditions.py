"""Under random conditions on cards, the analyser equals an exhaustive search through the engine.

The seeds are among those whose search is quick. For a longer run over the first 200, use
``python -m tests.analysis.test_conditions 200``.
"""

import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Bet,
    HandClass,
    Shoe,
    UnsupportedRules,
    deal,
    load_rules,
    new_table,
    play,
    view_of,
)
from cardrules.analysis import (
    basic_strategy,
    effects_of_removal,
    house_edge,
    outcome_odds,
    side_bet_edge,
)
from cardrules.presets import SNACKJACK
from tests.analysis.search import Search, World
from tests.analysis.small_games import (
    random_chart,
    small_conditions,
    small_rules,
    small_variant,
    with_side_bets,
)
from tests.analysis.test_against_the_engine import check_best_play


def closely(value):
    """The search adds up many thousands of rounds, and loses a few digits."""
    return pytest.approx(value, rel=0, abs=1e-10)


def mean_results(rules, chart):
    """Each wager's mean result and the chance of each result, over every order of the cards."""
    search, means, nets = Search(rules, suits=True), Counter(), Counter()
    table = new_table(rules, shoe=Shoe.stacked([]))
    bets = [Bet("player", 1, side={bet.name: 1 for bet in rules.side_bets})]
    worlds = search.after(
        World(1.0, table, Counter(view_of(table).unseen)), partial(deal, bets=bets)
    )
    while worlds:
        chance, table, _ = world = worlds.pop()
        if table.turn:
            worlds += search.after(world, partial(play, action=chart(view_of(table, "player"))))
            continue
        for result in table.results:
            means[result.wager] += chance * result.net
        nets[sum(each.net for each in table.results if each.wager == "main")] += chance
    return means, nets


def check_classes(seed):
    check_best_play(seed, suits=True, make=small_conditions)


def check_classes_with_splits(seed):
    rules = small_conditions(seed, max_hands=2 + (seed % 4 == 3))
    chart = random_chart(rules, seed)
    means, nets = mean_results(rules, chart)
    assert -house_edge(rules, chart) == closely(means["main"])
    assert dict(outcome_odds(rules, chart)) == pytest.approx(dict(nets), rel=0, abs=1e-9)


def check_side_bets(seed):
    make = [small_rules, partial(small_variant, cards_dealt=2), small_conditions][seed % 3]
    rules = make(seed, max_hands=1 + seed % 2, suits=True)
    if rules.cards_dealt == 1:
        return
    chart = random_chart(rules, seed)
    rules = with_side_bets(rules, seed, count=12)
    means, _ = mean_results(rules, chart)
    for bet in rules.side_bets:
        assert -side_bet_edge(rules, bet.name, chart) == closely(means[bet.name]), bet


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", [2, 4, 9, 11, 13, 14])
def test_best_play_and_hints(seed):
    check_classes(seed)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", [4, 6, 9, 18, 21])
def test_the_edge_and_the_outcomes_of_any_chart(seed):
    check_classes_with_splits(seed)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", [2, 18, 12, 15])
def test_side_bets(seed):
    check_side_bets(seed)


FIRST_TWO = HandClass(name="a first two", pays=3, first=1, ranks="2")


def test_it_matters_which_card_came_first():
    rules = evolve(SNACKJACK, decks=2, bonuses=[FIRST_TWO])
    assert -house_edge(rules) == closely(Search(rules).expectation())


def test_the_order_of_two_up_cards_is_refused():
    ranking = [*SNACKJACK.ranking, evolve(FIRST_TWO, dealer_too=True)]
    with pytest.raises(UnsupportedRules, match="first=1 and two up cards"):
        house_edge(evolve(SNACKJACK, decks=3, dealer_up_cards=2, ranking=ranking))


@pytest.mark.parametrize("asked", [{"colour": "red"}, {"contains": ["3S"]}])
def test_effects_of_removal_tell_apart_the_cards_that_a_bonus_does(asked):
    bonus = HandClass(name="bonus", pays=3, **asked)
    rules = evolve(SNACKJACK, decks=3, max_hands=1, bonuses=[bonus])
    full = Counter(view_of(new_table(rules, seed=0)).unseen)
    threes = [card for card in full.elements() if card.rank == "3"]
    without = {card: house_edge(rules, shoe=full - Counter([card])) for card in set(threes)}
    effect = house_edge(rules) - fmean(without[card] for card in threes)
    assert effects_of_removal(rules)["3"] == closely(effect)


def test_a_class_that_tells_too_many_hands_apart_is_refused():
    flush = HandClass(name="flush", min_cards=3, same_suit=True, dealer_too=True)
    with pytest.raises(UnsupportedRules, match="simulate") as refusal:
        house_edge(evolve(BLACKJACK, ranking=[*BLACKJACK.ranking, flush]))
    assert refusal.value.code == "too_large"


@pytest.mark.slow
def test_riverboat_has_a_chart_that_loses_little_to_the_best_play():
    rules = load_rules(Path(__file__).parents[2] / "examples/houses/riverboat.toml")
    by_chart = house_edge(rules, basic_strategy(rules))
    assert house_edge(rules) < by_chart < house_edge(rules, basic_strategy(BLACKJACK))


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        print("seed", seed, flush=True)
        for check in (check_classes, check_classes_with_splits, check_side_bets):
            with suppress(UnsupportedRules):
                check(seed)
