"""Check at least a million transitions: half on the presets, and half on random rules.

Run: python tools/long_profile.py [--transitions N] [--workers N] [--seed N]
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from math import ceil

from cardrules.presets import PRESETS
from cardrules.testing import check_rules, table_rules

PIECE = 10_000
RANDOM = "random rules"


def check_piece(name: str, seed: int) -> tuple[int, float, str | None]:
    """The transitions checked, the CPU time taken, and any failure."""
    rules = table_rules(including="all") if name == RANDOM else PRESETS[name]
    started = time.process_time()
    try:
        checked, failure = check_rules(rules, transitions=PIECE, seed=seed), None
    except AssertionError as error:
        checked, failure = 0, str(error)
    return checked, time.process_time() - started, failure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--transitions", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    pieces = ceil(options.transitions / PIECE)
    names = list(islice(cycle(name for preset in PRESETS for name in (RANDOM, preset)), pieces))
    seeds = range(options.seed, options.seed + pieces)
    total, seconds, failures = 0, 0.0, 0
    with ProcessPoolExecutor(options.workers) as pool:
        outcomes = pool.map(check_piece, names, seeds)
        for name, seed, (checked, cpu, failure) in zip(names, seeds, outcomes, strict=True):
            total, seconds, failures = total + checked, seconds + cpu, failures + bool(failure)
            print(f"{total:>9,}  {name}, seed {seed}: {failure or 'passed'}", flush=True)
    print(f"{total:,} transitions, {failures} failures, {seconds / 60:.0f} CPU minutes")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
