"""Any valid rules can be simulated without a strategy, and the report says which was used."""

import pickle

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Action, Card, CustomCard, TableRules
from cardrules._judging.judge import judge_of
from cardrules.analysis import house_edge
from cardrules.presets import CASINO, PONTOON, SNACKJACK
from cardrules.simulation import simulate
from cardrules.simulation._kernel.tabulate import tabulate
from cardrules.simulation._runs.job import checked_job
from cardrules.simulation._strategy.default_strategy import infinite_deck_strategy

LONG_GAME = TableRules(target=60, dealer_stands_on=56, ranking=(), max_doubles=0, max_hands=1)


def test_basic_strategy_comes_first():
    report = simulate(SNACKJACK, rounds=10, seed=1)
    assert report.to_data()["strategy"] == "basic strategy"


def test_a_game_too_large_for_the_analyser_is_played_on_the_kernel():
    report = simulate(LONG_GAME, rounds=1000, seed=1)
    assert report.ran_on == "kernel"
    assert "Strategy: basic strategy for an infinite deck" in str(report)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "rules",
    [
        evolve(CASINO, surrender="early"),
        evolve(PONTOON, split_on="rank"),
        evolve(BLACKJACK, hole_card="none", dealer_natural_takes="original"),
        evolve(BLACKJACK, dealer_up_cards=2, max_doubles=3, double_max_cards=None),
    ],
)
def test_on_an_infinite_deck_it_loses_nothing_to_best_play(rules):
    rules = evolve(rules, decks=None)
    found = simulate(rules, rounds=3_000_000, seed=1, strategy=infinite_deck_strategy(rules))
    assert abs(found.house_edge - house_edge(rules)) < 4 * found.standard_error


def test_it_plays_the_same_after_many_other_rules_have_been_used():
    how = {"rounds": 1000, "seed": 1, "strategy": infinite_deck_strategy(SNACKJACK)}
    before = simulate(SNACKJACK, bet=1, **how)
    judge_of.cache_clear()
    assert simulate(SNACKJACK, bet=2, **how).main.net == 2 * before.main.net


def test_it_can_be_sent_to_another_process():
    strategy = infinite_deck_strategy(SNACKJACK)
    assert pickle.loads(pickle.dumps(strategy)) is strategy


def test_rules_too_large_for_any_table_are_played_as_the_dealer_plays(monkeypatch):
    monkeypatch.setattr("cardrules.simulation._strategy.numbering.MAX_STATES", 50)
    report = simulate(evolve(LONG_GAME, max_raise=1), rounds=50, seed=1)
    assert (report.rounds, report.ran_on) == (50, "engine")
    assert report.strategy.startswith("drawing as the dealer does")


@pytest.mark.parametrize(("decks", "most_cards"), [(1, None), (None, 6)])
def test_cards_that_count_nothing_or_less(decks, most_cards):
    odd_cards = [CustomCard("JS:joker", points=[0], copies=2), CustomCard("2S:thief", points=[-3])]
    rules = evolve(SNACKJACK, decks=decks, custom_cards=odd_cards, max_hand_cards=most_cards)
    report = simulate(rules, rounds=200, seed=1)
    assert (report.rounds, report.strategy) == (200, "basic strategy for an infinite deck")


def test_a_hand_draws_where_no_card_could_hurt_it():
    # Six loses to the dealer's certain six, and a card makes seven or takes one off.
    thief = CustomCard("2S:thief", points=[-1])
    rules = evolve(SNACKJACK, ranks="A A A A", points={"A": 1}, ranking=(), decks=20)
    rules = evolve(rules, custom_cards=[thief], ties="dealer")
    strategy = infinite_deck_strategy(rules)
    six = judge_of(rules).hand_of([Card("A", "S")] * 6)
    assert strategy.choose(six, bytes([0]), [Action.STAND, Action.HIT]) is Action.HIT


def test_early_surrender_where_two_cards_can_bust():
    rules = evolve(SNACKJACK, ranks="A A 3 3 5 5", decks=4, surrender="early")
    job = checked_job(rules, infinite_deck_strategy(rules))
    assert tabulate(job).early_surrender
