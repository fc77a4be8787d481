"""Raises, collected multiples and linked boxes all go into an edge per opening bet on a box."""

import pytest
from attrs import evolve

from cardrules import PONTOON, Action, InvalidBet, InvalidRules, Outcome
from cardrules.analysis import basic_strategy
from cardrules.presets import HOME_PONTOON, PRESETS, SEVEN_AND_A_HALF, SWITCH
from cardrules.simulation import _simulate, simulate


def bold(view):
    wishes = [Action.ACCEPT, Action.DECLINE, Action.SPLIT]
    if view.hand.total < view.rules.dealer_stands_on:
        wishes += [Action.DOUBLE, Action.HIT]
    return next(wish for wish in [*wishes, Action.STAND, Action.HIT] if wish in view.legal_actions)


@pytest.mark.parametrize("name", ["home_pontoon", "ban_luck", "seventeen_and_four", "switch"])
def test_the_accounts_are_the_bankrolls_per_opening_bet(name, monkeypatch):
    tables, rounds = [], _simulate.engine_rounds

    def watched(job, batch):
        for played in rounds(job, batch):
            tables.append(played[0])
            yield played

    monkeypatch.setattr(_simulate, "engine_rounds", watched)
    rules = PRESETS[name]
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


def test_a_chart_that_fits_is_played_on_the_kernel():
    report = simulate(HOME_PONTOON, rounds=200, seed=1, strategy=basic_strategy(PONTOON))
    assert (report.rounds, report.ran_on) == (200, "kernel")


def test_a_chart_that_cannot_fit_is_refused():
    with pytest.raises(InvalidRules, match="differs from this table"):
        simulate(SEVEN_AND_A_HALF, rounds=10, seed=1, strategy=basic_strategy(PONTOON))


@pytest.mark.parametrize(("asked", "played"), [(1, 2), (2, 2), (3, 4), (6, 6)])
def test_linked_boxes_are_rounded_up_to_whole_bets(asked, played):
    report = simulate(SWITCH, rounds=5, seed=1, strategy=bold, boxes=asked)
    assert (report.boxes, report.main.staked) == (played, 5 * played)


def test_a_box_left_over_cannot_be_played():
    with pytest.raises(InvalidBet, match="from 1 to 6"):
        simulate(SWITCH, rounds=5, seed=1, boxes=7)
