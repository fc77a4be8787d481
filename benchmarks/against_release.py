"""This checkout's engine beside an earlier one's, in many short runs taken in turn.

Run: python benchmarks/against_release.py COMMIT
"""

import sys
import time

from attrs import evolve
from beside import in_turn, summary

from cardrules import BLACKJACK, Action, deal, new_table, play, view_of

CUT = evolve(BLACKJACK, penetration="3/4")
TABLES = [new_table(CUT, seed=1, bankrolls={"ann": 10**9})]


def lap(reads):
    """The CPU time of the next 300 rounds: one seat, hit below 17, six decks cut at 3/4."""
    table, hit, stand = TABLES.pop(), Action.HIT, Action.STAND
    start = time.process_time()
    for _ in range(300):
        table = deal(table, {"ann": 10})
        while table.turn:
            if reads == "a view at each turn":
                view_of(table, "ann")
            table = play(table, hit if table.turn.hand.total < 17 else stand)
        if reads == "every event":
            _ = table.bankrolls, table.results, table.events
    TABLES.append(table)
    return time.process_time() - start


if __name__ == "__main__":
    for reads in ("nothing", "every event", "a view at each turn"):
        print(f"reading {reads:20}{summary(*in_turn(sys.argv[1], lap, reads, laps=200))}")
