"""Games that have no basic strategy are played on the engine, by the user's own."""

import pytest
from attrs import evolve

from cardrules import PONTOON, Action, InvalidRules, Outcome, UnsupportedRules
from cardrules.analysis import basic_strategy
from cardrules.presets import HOME_PONTOON, SEVEN_AND_A_HALF
from cardrules.simulation import _on_engine, simulate
from tests.analysis.priced import UNPRICED


def bold(view):
    wishes = [Action.ACCEPT, Action.SPLIT]
    if view.hand.total < view.rules.dealer_stands_on:
        wishes += [Action.DOUBLE, Action.HIT]
    return next(wish for wish in [*wishes, Action.STAND, Action.HIT] if wish in view.legal_actions)


@pytest.mark.parametrize("name", UNPRICED)
def test_without_a_strategy_the_refusal_asks_for_a_function(name):
    with pytest.raises(UnsupportedRules, match="strategy=f"):
        simulate(UNPRICED[name], rounds=10, seed=1)


@pytest.mark.parametrize("name", UNPRICED)
def test_the_accounts_are_the_bankrolls_per_opening_bet(name, monkeypatch):
    tables, rounds = [], _on_engine.engine_rounds

    def watched(job, batch):
        for played in rounds(job, batch):
            tables.append(played[0])
            yield played

    monkeypatch.setattr(_on_engine, "engine_rounds", watched)
    rules = UNPRICED[name]
    report = simulate(rules, rounds=300, seed=1, strategy=bold, boxes=2, bet=10)
    assert (report.ran_on, report.main.staked) == ("engine", 300 * 2 * 10)
    assert report.main.net == sum(tables[-1].bankrolls.values())
    results = [result for table in tables for result in table.results]
    assert any(result.net < -result.stake for result in results) == (rules.natural_collects > 1)
    assert any(result.stake == 50 for result in results) == (rules.max_raise > 0)


def test_a_raise_that_always_loses():
    # Both hold a seven and stand, and the bank wins ties.
    sevens = evolve(SEVEN_AND_A_HALF, ranks={"7": 40}, ranking=(), bank_passes="never")
    report = simulate(sevens, rounds=50, seed=1, strategy=bold)
    assert (report.house_edge, report.deviation, report.outcomes[Outcome.LOSE]) == (5, 0, 1)


def test_a_chart_that_fits_is_played_on_the_engine():
    report = simulate(HOME_PONTOON, rounds=200, seed=1, strategy=basic_strategy(PONTOON))
    assert (report.rounds, report.ran_on) == (200, "engine")


def test_a_chart_that_cannot_fit_is_refused():
    with pytest.raises(InvalidRules, match="differs from this table"):
        simulate(SEVEN_AND_A_HALF, rounds=10, seed=1, strategy=basic_strategy(PONTOON))
