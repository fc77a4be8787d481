"""Random rules from the testing kit, through the simulator, the engine and the analyser.

python -m benchmarks.random_rules [GAMES] [SEED] [--exact]

Each game must be simulated without a strategy. The kernel must then match the engine round for
round: on that strategy, and on a random chart with counting and side bets. With --exact the
kernel's edge must also be within 4.5 standard errors of the analyser's, wherever that has one.
"""

import sys
from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from cardrules import UnsupportedRules
from cardrules.analysis import basic_strategy
from cardrules.simulation import simulate
from cardrules.simulation._runs.job import checked_job
from cardrules.simulation._strategy.default_strategy import infinite_deck_strategy
from cardrules.simulation._strategy.numbering import TooLargeForKernel
from tests.simulation.lockstep import assert_same_rounds
from tests.simulation.test_all_three_agree import errors_apart
from tests.simulation.test_kernel_is_engine import RANDOM_RULES, check_random_rules


def main(games=200, first_seed=0, *, exact):
    seen = Counter()

    @seed(first_seed)
    @settings(
        max_examples=games,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(RANDOM_RULES, st.integers(1, 7))
    def check(rules, boxes):
        report = simulate(rules, rounds=200, seed=1)
        seen[f"{report.strategy}, on the {report.ran_on}"] += 1
        with suppress(TooLargeForKernel):
            assert_same_rounds(checked_job(rules, infinite_deck_strategy(rules)), 30)
        if exact and report.ran_on == "kernel":
            with suppress(UnsupportedRules):
                chart = basic_strategy(rules)
                assert abs(errors_apart(rules, chart, seen.total(), 2_000_000)) < 4.5
                seen["agreed with the exact edge"] += 1
        check_random_rules(rules, boxes, seen.total(), rounds=60)

    try:
        check()
    finally:
        for what, count in seen.most_common():
            print(f"{count:5}  {what}")


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word != "--exact"), exact="--exact" in sys.argv)
