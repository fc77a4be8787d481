"""Long runs against the exact edges and against published figures.

python benchmarks/simulation_agreement.py [ROUNDS] [PRESET...]

Each preset gets ROUNDS (by default 30 million), and is held against the exact edge of its chart.
Hoppe's edges get ten times as many, which it takes to see the cut card's effect, and are left out
if presets are named. The exit status is 1 if any is four standard errors out.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from math import hypot

from attrs import evolve

from cardrules import BLACKJACK
from cardrules.analysis import basic_strategy, house_edge
from cardrules.presets import PRESETS
from cardrules.simulation import simulate

BY_VALUE = evolve(BLACKJACK, split_on="value")


def cases(rounds, names):
    for name in names or PRESETS:
        rules = PRESETS[name]
        chart = basic_strategy(rules)
        yield name, evolve(rules, penetration=0), chart, rounds, house_edge(rules, chart), 0
    if names:
        return
    # Hugues Hoppe, github.com/hhoppe/blackjack.
    chart, cut = basic_strategy(BY_VALUE), evolve(BY_VALUE, penetration="3/4")
    yield "Hoppe, fresh shoe", BY_VALUE, chart, 10 * rounds, 0.00406, 0
    yield "Hoppe, cut at 3/4", cut, chart, 10 * rounds, 0.00427, 0.00001


def main(rounds, names):
    worst = 0
    with ThreadPoolExecutor() as threads:
        for name, rules, chart, length, edge, error in cases(rounds, names):
            start = time.process_time()
            report = simulate(rules, rounds=length, seed=name, strategy=chart, executor=threads)
            out = (report.house_edge - edge) / hypot(report.standard_error, error)
            worst = max(worst, abs(out))
            found = f"{report.main!s:>20}  against {edge:9.4%}  {out:+.1f} errors"
            print(f"{name:20} {found}  {time.process_time() - start:3.0f} CPU s", flush=True)
        rules = evolve(BY_VALUE, max_hands=2)
        report = simulate(rules, rounds=rounds, seed=1, executor=threads)
    # Eric Farmer, github.com/possibly-wrong/blackjack.
    print(f"Deviation of a round: {report.deviation:.5f} against Farmer's 1.14654")
    return worst < 4


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 30_000_000, sys.argv[2:]))
