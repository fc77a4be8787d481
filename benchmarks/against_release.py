"""This checkout's engine beside an earlier one's, in many short runs taken in turn.

Run: python benchmarks/against_release.py COMMIT
"""

import random
import sys
from time import process_time

from attrs import evolve
from beside import in_turn, summary

from cardrules import BLACKJACK, Action, deal, narrate, new_table, options, play, view_of

PLAYERS = "ann", "bo", "cy"
CUT = evolve(BLACKJACK, penetration="3/4")
TABLES = [new_table(CUT, seed=1, bankrolls=dict.fromkeys(PLAYERS, 10**9))]
CHANCE = random.Random(1)


def bets_for(rounds, seats, changing):
    """Bets that change miss the engine's caches, as a real table's do."""
    return [
        {name: 2 * CHANCE.randint(1, 500) if changing else 10 for name in PLAYERS[:seats]}
        for _ in range(rounds)
    ]


def move(table):
    return play(table, Action.HIT if table.turn.hand.total < 17 else Action.STAND)


def rounds(seats, changing):
    """The CPU time of the next 200 rounds: hit below 17, six decks cut at 3/4."""
    table, all_bets = TABLES.pop(), bets_for(200, seats, changing)
    start = process_time()
    for bets in all_bets:
        table = deal(table, bets)
        while table.turn:
            table = move(table)
    TABLES.append(table)
    return process_time() - start


def turns(seats, calls):
    """The CPU time of what a host asks for after each call, over the next 50 rounds."""
    tables = [TABLES.pop()]
    for bets in bets_for(50, seats, changing=True):
        tables.append(deal(tables[-1], bets))
        while tables[-1].turn:
            tables.append(move(tables[-1]))
    TABLES.append(tables[-1])
    start = process_time()
    for table in tables[1:]:
        view = view_of(table, table.turn.player if table.turn else "ann")
        if "options" in calls:
            options(view)
        if "narrate" in calls:
            narrate(view)
    return process_time() - start


JOBS = {
    "rounds, one seat, the same bet": (rounds, 1, False),
    "rounds, three seats, changing bets": (rounds, 3, True),
    "view_of, three seats": (turns, 3, ()),
    "a host's turn, one seat": (turns, 1, ("options", "narrate")),
    "a host's turn, three seats": (turns, 3, ("options", "narrate")),
}

if __name__ == "__main__":
    for name, job in JOBS.items():
        print(f"{name:35}{summary(*in_turn(sys.argv[1], *job, laps=60))}")
