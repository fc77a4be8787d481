"""The CPU time of ``check_rules`` with its defaults, here and in another commit.

python benchmarks/check_rules.py [COMMIT] [LAPS]
"""

import sys
import time

from beside import in_turn, summary

from cardrules.presets import PRESETS
from cardrules.testing import check_rules

GAMES = "blackjack", "casino", "pontoon"


def check(name):
    """Hypothesis reads a checkout's source on its first run, so another game goes first."""
    check_rules(PRESETS["snackjack"], transitions=100)
    started = time.process_time()
    transitions = check_rules(PRESETS[name])
    return time.process_time() - started, transitions


def main(other="c6fe498", laps=3):
    for name in GAMES:
        sides = in_turn(other, check, name, laps=int(laps), fresh=True)
        times = ([seconds for seconds, _ in side] for side in sides)
        counts = " and ".join(f"{side[0][1]:,}" for side in sides)
        print(f"{name:10}{summary(*times)}, for {counts} transitions", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
