"""This checkout's simulator beside an earlier one's, in many short runs taken in turn.

Run: python benchmarks/simulation_against_release.py FOLDER, where FOLDER holds the other `src`.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

LAPS = 25
RUNS = {
    "six decks, cut at 3/4": "CUT, rounds=2_000_000",
    "shuffled every round": "BLACKJACK, rounds=2_000_000",
    "hand-held": "HAND_HELD, rounds=2_000_000",
    "Hi-Lo with a deviation": "CUT, rounds=1_000_000, counting=COUNTER",
    "seven boxes": "CUT, rounds=400_000, boxes=7",
    "home Pontoon": "HOME_PONTOON, rounds=1_000_000",
    "a function, on the engine": "CUT, rounds=3_000, strategy=below_17",
}
TIMER = """
import sys, time
from attrs import evolve
from cardrules.presets import BLACKJACK, HAND_HELD, HOME_PONTOON
from cardrules.simulation import HI_LO, Deviation, simulate
CUT = evolve(BLACKJACK, penetration="3/4")
COUNTER = evolve(HI_LO, ramp={2: 4}, deviations=[Deviation("hard 16", 10, "stand", at_least=0)])
below_17 = lambda view: "hit" if view.hand.total < 17 else "stand"
for arguments in sys.stdin:
    start = time.process_time()
    rounds = eval(f"simulate({arguments}, seed=1)").rounds
    print(rounds / (time.process_time() - start), flush=True)
"""


def timer_in(folder):
    return subprocess.Popen(
        [sys.executable, "-c", TIMER],
        env=os.environ | {"PYTHONPATH": str(Path(folder) / "src")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def lap(timer, arguments):
    print(arguments, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def main(other):
    print("Millions of rounds per CPU second: theirs, ours, and the median ratio")
    with timer_in(other) as theirs, timer_in(Path(__file__).resolve().parents[1]) as ours:
        for name, arguments in RUNS.items():
            laps = [(lap(theirs, arguments), lap(ours, arguments)) for _ in range(LAPS)]
            old, new = (median(rates) / 1e6 for rates in zip(*laps, strict=True))
            print(f"  {name:26}{old:8.3f}{new:8.3f}{median(b / a for a, b in laps):6.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
