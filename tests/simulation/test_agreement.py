"""The simulator against exact and published figures, within four standard errors."""

from math import hypot, sqrt
from statistics import fmean, stdev

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Outcome
from cardrules.analysis import basic_strategy, house_edge
from cardrules.presets import PRESETS, SNACKJACK
from cardrules.simulation import HI_LO, Estimate, simulate

BY_VALUE = evolve(BLACKJACK, split_on="value")


def assert_agrees(found: Estimate, edge: float, error_of_edge: float = 0) -> None:
    assert abs(found.house_edge - edge) < 4 * hypot(found.standard_error, error_of_edge)


# The exact edges of these two take seconds, so benchmarks/simulation_agreement.py has them.
@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", [name for name in PRESETS if name not in ("switch", "zappit")])
def test_every_preset_against_the_exact_edge_of_its_chart(name: str) -> None:
    rules = PRESETS[name]
    chart = basic_strategy(rules)
    report = simulate(evolve(rules, penetration=0), rounds=4_000_000, seed=1, strategy=chart)
    assert report.ran_on == "kernel"
    assert_agrees(report.main, house_edge(rules, chart))


def test_an_infinite_deck() -> None:
    rules = evolve(BLACKJACK, decks=None)
    report = simulate(rules, rounds=4_000_000, seed=1)
    assert_agrees(report.main, house_edge(rules, basic_strategy(rules)))


def test_the_engine_against_the_exact_edge() -> None:
    chart = basic_strategy(SNACKJACK)
    report = simulate(SNACKJACK, rounds=6_000, seed=1, strategy=lambda view: chart(view))
    assert report.ran_on == "engine"
    assert_agrees(report.main, house_edge(SNACKJACK, chart))


def test_hoppes_edge_with_a_cut_card() -> None:
    # Hugues Hoppe, github.com/hhoppe/blackjack. benchmarks/simulation_agreement.py runs it longer.
    report = simulate(evolve(BY_VALUE, penetration="3/4"), rounds=10_000_000, seed=1)
    assert_agrees(report.main, 0.00427, 0.00001)


def test_farmers_deviation() -> None:
    # Eric Farmer, github.com/possibly-wrong/blackjack.
    rules = evolve(BY_VALUE, max_hands=2)
    found = [simulate(rules, rounds=200_000, seed=seed).deviation for seed in range(20)]
    assert abs(fmean(found) - 1.146540) < 4 * stdev(found) / sqrt(len(found))


def test_side_bets_against_the_wizard_of_odds() -> None:
    edges = {"21+3": 0.032386, "lucky_ladies": 0.247089, "buster": 0.062143}
    rules = evolve(BLACKJACK, dealer_hits_soft_17=True, side_bets=list(edges))
    side_bets = dict.fromkeys(edges, 2)
    chart = basic_strategy(BLACKJACK)
    report = simulate(rules, rounds=3_000_000, seed=1, strategy=chart, side_bets=side_bets)
    for name, edge in edges.items():
        assert_agrees(report.side_bets[name], edge)
    wagers = [report.main, *report.side_bets.values()]
    assert report.overall.net == sum(wager.net for wager in wagers)
    assert report.overall.staked == 7 * report.rounds


def test_the_standard_error_is_the_spread_between_runs() -> None:
    """Seven boxes share a dealer, so taking them for independent would be far too confident."""
    rules, chart = evolve(BLACKJACK, penetration="3/4"), basic_strategy(BLACKJACK)
    counting = evolve(HI_LO, ramp={1: 4, 3: 12})
    runs = [
        simulate(rules, rounds=2_000, seed=seed, strategy=chart, boxes=7, counting=counting)
        for seed in range(200)
    ]
    ratio = stdev(run.house_edge for run in runs) / fmean(run.standard_error for run in runs)
    assert abs(ratio - 1) < 4 / sqrt(2 * len(runs))


def test_hi_lo_finds_the_rich_shoes() -> None:
    rules = evolve(BY_VALUE, penetration="3/4")
    report = simulate(rules, rounds=6_000_000, seed=1, counting=evolve(HI_LO, ramp={2: 10}))
    poor, rich = report.by_count[-4], report.by_count[4]
    assert poor.house_edge > 4 * poor.standard_error
    assert rich.house_edge < -4 * rich.standard_error
    assert report.house_edge < -4 * report.standard_error
    assert (poor.staked, rich.staked) == (poor.rounds, 10 * rich.rounds)
    assert sum(found.rounds for found in report.by_count.values()) == report.rounds


def test_a_shoe_shuffled_every_round_cannot_be_counted() -> None:
    report = simulate(BLACKJACK, rounds=50_000, seed=1, counting=evolve(HI_LO, ramp={1: 10}))
    assert list(report.by_count) == [0]
    assert report.main.staked == report.rounds
    assert report.outcomes[Outcome.SURRENDER] == 0
