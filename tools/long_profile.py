"""Check at least a million transitions: half on the presets, and half on random rules.

Run: python tools/long_profile.py [--transitions N] [--workers N] [--seed N]

A piece's seed decides all that it plays. To resume, give the next seed and the transitions left.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from math import ceil

from hunt import examples_of, spare_the_collector

from cardrules.presets import PRESETS
from cardrules.testing import check_rules, table_rules

PIECE = 10_000
RANDOM = "random rules"
RULES_IN_A_PIECE = 20
"""Each is played for a while, since finding its winning rounds takes as long as a few games."""
NAMES = [name for preset in PRESETS for name in (preset, RANDOM)]


def check_piece(name: str, seed: int) -> tuple[int, float, list[str]]:
    """The transitions checked, the CPU time taken, and any failures."""
    started, checked, failures = time.process_time(), 0, []
    if name == RANDOM:
        games, rounds = examples_of(table_rules(including="all"), RULES_IN_A_PIECE, seed), 30
    else:
        games, rounds = [PRESETS[name]], 120
    for number, rules in enumerate(games):
        share = max((PIECE - checked) // (len(games) - number), 1)
        try:
            checked += check_rules(
                rules, transitions=share, rounds=rounds, seed=100 * seed + number
            )
        except AssertionError as error:
            failures.append(str(error))
    return checked, time.process_time() - started, failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--transitions", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    pieces = ceil(options.transitions / PIECE)
    seeds = range(options.seed, options.seed + pieces)
    names = [NAMES[seed % len(NAMES)] for seed in seeds]
    total, seconds, failures = 0, 0.0, 0
    with ProcessPoolExecutor(options.workers, initializer=spare_the_collector) as pool:
        outcomes = pool.map(check_piece, names, seeds)
        for name, seed, (checked, cpu, found) in zip(names, seeds, outcomes, strict=True):
            total, seconds, failures = total + checked, seconds + cpu, failures + len(found)
            outcome = "".join(f"\nFAILED {failure}" for failure in found) or " passed"
            print(f"{total:>9,}  {name}, seed {seed}, {cpu:.0f} s:{outcome}", flush=True)
    print(f"{total:,} transitions, {failures} failures, {seconds / 60:.0f} CPU minutes")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
