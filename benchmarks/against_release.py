"""Rounds, turns and steps a CPU second, here and in another commit, in short runs taken in turn.

Run: python benchmarks/against_release.py COMMIT [words from the names of jobs]
"""

import random
import sys
from functools import cache
from statistics import median
from time import process_time

from attrs import evolve
from beside import in_turn

from cardrules import (
    BLACKJACK,
    Action,
    CustomCard,
    deal,
    narrate,
    new_table,
    options,
    play,
    view_of,
)
from cardrules.presets import HOME_PONTOON

PLAYERS = "ann", "bo", "cy"
CUT = evolve(BLACKJACK, penetration="3/4")
TABLES = [new_table(CUT, seed=1, bankrolls=dict.fromkeys(PLAYERS, 10**9))]
CHANCE = random.Random(1)
GAMES = {
    "cut": CUT,
    "home": HOME_PONTOON,
    "jokers": evolve(CUT, custom_cards=[CustomCard("JS:joker", points=0, copies=2)]),
    "six cards": evolve(CUT, max_hand_cards=6),
}


def bets_for(rounds, seats, changing):
    """Bets that change miss the engine's caches, as a real table's do."""
    return [
        {name: 2 * CHANCE.randint(1, 500) if changing else 10 for name in PLAYERS[:seats]}
        for _ in range(rounds)
    ]


def move(table):
    return play(table, Action.HIT if table.turn.hand.total < 17 else Action.STAND)


def rounds(seats, changing):
    """Every seat hits below 17, at six decks cut at 3/4."""
    table, all_bets = TABLES.pop(), bets_for(200, seats, changing)
    start = process_time()
    for bets in all_bets:
        table = deal(table, bets)
        while table.turn:
            table = move(table)
    TABLES.append(table)
    return len(all_bets) / (process_time() - start)


def turns(seats, calls):
    """What a host asks for after each call. The calls themselves are not timed."""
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
    return len(tables[1:]) / (process_time() - start)


def below_17(view):
    return "hit" if view.hand.total < 17 else "stand"


def simulated(game, arguments):
    from cardrules.simulation import simulate

    rules = GAMES[game]  # Rules do not pickle from one release to another.
    is_quick = simulate(rules, rounds=1, seed=1, **arguments).ran_on == "kernel"  # It compiles too.
    count, start = 2_000_000 if is_quick else 2_000, process_time()
    simulate(rules, rounds=count, seed=1, **arguments)
    return count / (process_time() - start)


@cache
def vector_environment():
    import gymnasium

    import cardrules.gym  # noqa: F401

    envs = gymnasium.make_vec("cardrules/Table-v0", 4096, rules="casino")
    envs.reset(seed=1)
    return envs


def steps():
    envs, count, start = vector_environment(), 0, process_time()
    while process_time() < start + 0.2:
        envs.step(envs.action_space.sample() % 2)
        count += envs.num_envs
    return count / (process_time() - start)


JOBS = {
    "engine, one seat, the same bet": (100, rounds, 1, False),
    "engine, three seats, changing bets": (100, rounds, 3, True),
    "view_of, three seats": (40, turns, 3, ()),
    "a host's turn, one seat": (100, turns, 1, ("options", "narrate")),
    "a host's turn, three seats": (60, turns, 3, ("options", "narrate")),
    "narrating a view, three seats": (40, turns, 3, ("narrate",)),
    "simulating six decks": (15, simulated, "cut", {}),
    "simulating seven boxes": (7, simulated, "cut", {"boxes": 7}),
    "simulating home Pontoon": (9, simulated, "home", {}),
    "simulating jokers": (7, simulated, "jokers", {}),
    "simulating max_hand_cards": (7, simulated, "six cards", {}),
    "simulating a function's strategy": (15, simulated, "cut", {"strategy": below_17}),
    "training on 4,096 tables": (7, steps),
}

if __name__ == "__main__":
    commit, *words = sys.argv[1:]
    for name, (laps, *job) in JOBS.items():
        if any(word in name for word in words or [""]):
            theirs, ours = in_turn(commit, *job, laps=laps)
            ratio = median(new / old for old, new in zip(theirs, ours, strict=True))
            print(f"{name:35}{median(theirs):12,.0f}{median(ours):12,.0f}{ratio:9.2f}x", flush=True)
