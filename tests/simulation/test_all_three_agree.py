"""On random rules and charts, the engine, the kernel and the analyser play one game.

The kernel must match the engine round for round, and its edge must be the analyser's.
``benchmarks/random_rules.py`` does the same for longer, on full decks.
"""

import pytest
from attrs import evolve

from cardrules import UnsupportedRules
from cardrules._rules.fields import changed_fields
from cardrules.analysis import house_edge
from cardrules.simulation import simulate
from cardrules.simulation._runs.job import checked_job
from tests.analysis.small_games import small_variant
from tests.simulation.lockstep import assert_same_rounds, wild_chart


def errors_apart(rules, chart, seed, rounds):
    """How far the kernel's edge is from the exact one, once the kernel has matched the engine."""
    rules = evolve(rules, penetration=0, chip=None)
    exact = house_edge(rules, chart)
    assert_same_rounds(checked_job(rules, chart), 40, seed)
    found = simulate(rules, rounds=rounds, seed=seed, strategy=chart)
    return (found.house_edge - exact) / (found.standard_error + 1e-12)


def small_game(seed):
    linked = {"boxes_per_bet": 2, "switch_second_cards": True, "max_raise": 0, "decks": 8}
    return small_variant(seed, max_hands=1 + seed % 3, **(linked if seed % 4 == 0 else {}))


@pytest.mark.slow
def test_small_random_games():
    apart, fields_set = {}, set()
    for seed in range(32):
        rules = small_game(seed)
        try:
            apart[seed] = errors_apart(rules, wild_chart(rules, seed), seed, rounds=500_000)
        except UnsupportedRules:
            continue
        fields_set |= changed_fields(rules).keys()
    assert {seed: errors for seed, errors in apart.items() if abs(errors) > 4} == {}
    assert len(apart) >= 24
    assert fields_set >= {
        *("cards_dealt", "max_raise", "max_double_bets", "natural_collects", "ace_points"),
        *("face_down_draws", "switch_second_cards", "redraw_on", "first_ace_gets_one_card"),
    }
