"""The chance of each net result: against Eric Farmer's, the house edge, and the engine.

For a longer run over the first 100 random games, use
``python -m tests.analysis.test_outcome_odds 100``.
"""

import csv
import pickle
import sys
from collections import Counter
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    HandClass,
    InvalidRules,
    Shoe,
    TableRules,
    UnsupportedRules,
    deal,
    new_table,
    play,
    view_of,
)
from cardrules._par.exact import exact_averages
from cardrules.analysis import basic_strategy, house_edge, outcome_odds
from cardrules.analysis._outcomes import round_odds
from cardrules.analysis._outcomes.by_series import odds_by_series
from cardrules.analysis._outcomes.round_odds import RoundOdds
from cardrules.presets import SEVEN_AND_A_HALF, SNACKJACK, SWITCH
from tests.analysis.search import Search, World
from tests.analysis.small_games import random_chart, small_rules, small_variant


def every_round(rules, strategy, suits=False):
    """Each finished table with its chance, for every order of the cards.

    Without a strategy, every legal action is followed.
    """
    search, table = Search(rules, suits=suits), new_table(rules, shoe=Shoe.stacked([]))
    worlds = search.after(World(1.0, table, Counter(view_of(table).unseen)), partial(deal, bets=1))
    while worlds:
        world = worlds.pop()
        if turn := world.table.turn:
            view = view_of(world.table, turn.player)
            for action in [strategy(view)] if strategy else view.legal_actions:
                worlds += search.after(world, partial(play, action=action))
        else:
            yield world.chance, world.table


def check_against_the_engine(make, seed, max_hands, suits=False):
    rules = evolve(make(seed, max_hands=max_hands, suits=suits), insurance=False)
    try:
        odds = RoundOdds(rules, chart := random_chart(rules, seed))
    except UnsupportedRules as error:
        assert error.code in ("shared_cap", "uneven_pair")
        ranking = [each for each in rules.ranking if each.name != "low"]
        rules = evolve(rules, dealer_natural_takes="all", split_on="rank", ranking=ranking)
        odds = RoundOdds(rules, chart := random_chart(rules, seed))
    nets, paid, staked = Counter(), Counter(), 0
    for chance, table in every_round(rules, chart, suits):
        nets[table.bankrolls["player"]] += chance
        for result in table.results:
            staked += chance * result.stake
            paid[result.hand_class and result.hand_class.name] += chance
    ours = odds.by_net()
    assert set(ours) == {net for net, chance in nets.items() if chance > 1e-15}
    assert dict(ours) == pytest.approx({net: nets[net] for net in ours}, abs=1e-9)
    averages = exact_averages(odds)
    assert averages.staked.value == pytest.approx(staked, abs=1e-12)
    for name, figure in averages.classes_paid.items():
        assert figure.value == pytest.approx(paid[name], abs=1e-12)


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 6, 7, 13, 15])
def test_any_chart_equals_the_engine(seed):
    check_against_the_engine(small_rules, seed, max_hands=2 + seed % 2)


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 7, 10, 17, 19, 21])
def test_any_chart_of_variants_equals_the_engine(seed):
    check_against_the_engine(small_variant, seed, max_hands=2 + seed % 2)


@pytest.mark.parametrize(("seed", "max_hands", "suits"), [(4, 4, False), (8, 2, True)])
def test_four_hands_and_suits_equal_the_engine(seed, max_hands, suits):
    check_against_the_engine(small_rules, seed, max_hands, suits)


def test_eric_farmers_odds():
    with (Path(__file__).parent / "reference/outcome_odds.csv").open() as file:
        his = {Fraction(row["net"]): float(row["probability"]) for row in csv.DictReader(file)}
    odds = outcome_odds(evolve(BLACKJACK, max_hands=2, split_on="value"))
    assert list(odds) == list(his)
    assert dict(odds) == pytest.approx(his, abs=1e-12)


@pytest.mark.parametrize("rules", [PONTOON, SEVEN_AND_A_HALF], ids=lambda rules: rules.name)
def test_the_mean_of_the_best_play_is_minus_the_house_edge(rules):
    odds = outcome_odds(rules)
    assert sum(odds.values()) == pytest.approx(1, abs=1e-12)
    assert sum(net * p for net, p in odds.items()) == pytest.approx(-house_edge(rules), abs=1e-9)


@pytest.mark.parametrize(("suit", "max_hands"), [("spades", 2), ("same", 2), ("spades", 3)])
def test_the_mean_is_minus_the_edge_where_suits_decide_which_pairs_are_split(suit, max_hands):
    bonus = HandClass(name="flush", pays=5, suit=suit, max_cards=3)
    rules = TableRules(decks=3, ranks=list("A77K") * 2, max_hands=max_hands, bonuses=[bonus])
    mean = sum(net * chance for net, chance in outcome_odds(rules).items())
    assert mean == pytest.approx(-house_edge(rules), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("decks", "max_hands"), [(6, 2), (1, 4)])
def test_a_suited_natural_at_two_to_one(decks, max_hands):
    suited = HandClass(name="suited", pays=2, total=21, max_cards=2, suit="same", after_split=False)
    plain = evolve(BLACKJACK, decks=decks, max_hands=max_hands)
    before, after = outcome_odds(plain), outcome_odds(evolve(plain, bonuses=[suited]))
    # One natural in four is suited, and goes from 3:2 to 2:1.
    moved = before[1.5] / 4
    assert dict(after) == pytest.approx({**before, 1.5: 3 * moved, 2: before[2] + moved}, abs=1e-9)


@pytest.mark.parametrize("decks", [6, 20, None])
def test_the_series_equals_the_listing(decks, monkeypatch):
    suited = {"name": "suited", "pays": 2, "suit": "spades", "max_cards": 2}
    rules = evolve(
        SNACKJACK,
        decks=decks,
        max_hands=4,
        hit_after_split=True,
        double_after_split=True,
        resplit_aces=True,
        bonuses=[HandClass(**suited)],
    )
    chart, summed = random_chart(rules, 1), []

    def series(*arguments):
        summed.append(odds_by_series(*arguments))
        return summed[-1]

    monkeypatch.setattr(round_odds, "odds_by_series", series)
    monkeypatch.setattr(round_odds, "FEW_COMBINATIONS", 10**18)
    listed = outcome_odds(rules, chart)
    assert not summed
    monkeypatch.setattr(round_odds, "FEW_COMBINATIONS", 0)
    assert dict(outcome_odds(rules, chart)) == pytest.approx(dict(listed), abs=1e-9)
    assert len(summed) > 5


def test_the_odds_are_a_plain_value():
    odds = outcome_odds(SNACKJACK)
    assert odds[1.5] == odds[Fraction(3, 2)] > 0
    assert hash(pickle.loads(pickle.dumps(odds))) == hash(odds)


def test_refusals():
    with pytest.raises(UnsupportedRules, match="switch"):
        outcome_odds(SWITCH)
    with pytest.raises(InvalidRules, match="not a Chart"):
        outcome_odds(SNACKJACK, "hit")
    with pytest.raises(InvalidRules) as refusal:
        outcome_odds(PONTOON, basic_strategy(SNACKJACK))
    assert refusal.value.code == "chart_mismatch"


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        print("seed", seed, flush=True)
        for make in (small_rules, small_variant):
            check_against_the_engine(make, seed, max_hands=2 + seed % 2)
