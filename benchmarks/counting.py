"""How long the indices take and what they gain, and the speed of each way of betting.

python benchmarks/counting.py [ROUNDS]

ROUNDS is the length of each run that measures a gain, by default 50 million.
"""

import sys
import time

from attrs import evolve

from cardrules.presets import CASINO, SPANISH_21
from cardrules.simulation import HI_LO, MARTINGALE, Counting, playing_indices, simulate

RAMPED = evolve(HI_LO, ramp={1: 2, 2: 4, 3: 8, 4: 12})
KO = Counting(tags={"2-7": 1, "10-A": -1}, initial_running_count=-20, ramp={-4: 4, 0: 8, 4: 12})
SYSTEMS = {
    "Hi-Lo, casino": (CASINO, RAMPED),
    "KO, casino": (CASINO, KO),
    "Hi-Lo, Spanish 21": (
        evolve(SPANISH_21, penetration="3/4"),
        evolve(HI_LO, ramp={-2: 2, -1: 4, 0: 8, 1: 12}),
    ),
}
BETTING = {
    "a ramp": {"counting": RAMPED},
    "a running count": {"counting": KO},
    "sitting out": {"counting": evolve(RAMPED, play_from=0.5, decks_to_nearest=0.5)},
    "Martingale sessions": {"progression": MARTINGALE, "bankroll": 1000, "session_rounds": 100},
}


def timed(work, *arguments, **options):
    start = time.process_time()
    return work(*arguments, **options), time.process_time() - start


def indices(rounds):
    print("CPU seconds for the indices, their number, and the house edge without and with them")
    for name, (rules, counting) in SYSTEMS.items():
        indexed, seconds = timed(playing_indices, rules, counting)
        edges = (
            simulate(rules, rounds=rounds, seed=1, counting=c).main for c in (counting, indexed)
        )
        print(f"  {name:20}{seconds:5.1f}{len(indexed.deviations):5}", *edges, sep="   ")


def speeds(rounds=10_000_000):
    print("Rounds per CPU second")
    for name, options in BETTING.items():
        simulate(CASINO, rounds=100, seed=0, **options)
        _, seconds = timed(simulate, CASINO, rounds=rounds, seed=1, **options)
        print(f"  {name:20}{rounds / seconds:>12,.0f}")


if __name__ == "__main__":
    indices(int(sys.argv[1]) if sys.argv[1:] else 50_000_000)
    speeds()
