"""Long runs against the exact edges and against published figures.

python benchmarks/simulation_agreement.py [ROUNDS]

Each preset that is priced gets ROUNDS (by default 30 million), and each published edge ten times as
many, which it takes to see the cut card's effect. The exit status is 1 if any is four standard
errors out.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from math import hypot

from attrs import evolve

from cardrules import BLACKJACK, UnsupportedRules
from cardrules.analysis import basic_strategy, house_edge
from cardrules.presets import PRESETS
from cardrules.simulation import simulate

BY_VALUE = evolve(BLACKJACK, split_on="value")


def cases(rounds):
    for name, rules in PRESETS.items():
        try:
            chart = basic_strategy(rules)
        except UnsupportedRules as refusal:
            print(f"{name:18} not priced ({refusal.code})")
            continue
        yield name, evolve(rules, penetration=0), chart, rounds, house_edge(rules, chart), 0
    # Hugues Hoppe, github.com/hhoppe/blackjack.
    chart, cut = basic_strategy(BY_VALUE), evolve(BY_VALUE, penetration="3/4")
    yield "Hoppe, fresh shoe", BY_VALUE, chart, 10 * rounds, 0.00406, 0
    yield "Hoppe, cut at 3/4", cut, chart, 10 * rounds, 0.00427, 0.00001


def main(rounds):
    worst = 0
    with ThreadPoolExecutor() as threads:
        for name, rules, chart, length, edge, error in cases(rounds):
            report = simulate(rules, rounds=length, seed=name, strategy=chart, executor=threads)
            out = (report.house_edge - edge) / hypot(report.standard_error, error)
            worst = max(worst, abs(out))
            print(f"{name:18} {report.main!s:>20}  against {edge:9.4%}  {out:+.1f} errors")
        rules = evolve(BY_VALUE, max_hands=2)
        report = simulate(rules, rounds=rounds, seed=1, executor=threads)
    # Eric Farmer, github.com/possibly-wrong/blackjack.
    print(f"Deviation of a round: {report.deviation:.5f} against Farmer's 1.14654")
    return worst < 4


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 30_000_000))
