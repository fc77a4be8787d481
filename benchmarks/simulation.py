"""The simulator's speed, start-up time and memory.

python benchmarks/simulation.py [ROUNDS]

ROUNDS is the length of the run on two cores, by default a billion.
"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
from attrs import evolve

from cardrules import BLACKJACK, PONTOON, CustomCard
from cardrules.analysis import basic_strategy
from cardrules.effects import Pay
from cardrules.events import RoundStarted
from cardrules.simulation import HI_LO, Deviation, simulate

CUT = evolve(BLACKJACK, penetration="3/4")
WILD = evolve(CUT, custom_cards=[CustomCard("JS:joker", points=range(1, 12), copies=2)])
BLANK = evolve(CUT, custom_cards=[CustomCard("JS:joker", points=0, copies=2)])
LEECH = evolve(CUT, custom_cards=[CustomCard("3C:leech", points=-3)])
COUNTER = evolve(
    HI_LO, ramp={2: 4, 4: 8}, deviations=[Deviation("hard 16", 10, "stand", at_least=0)]
)
START = """
from cardrules import BLACKJACK
from cardrules.simulation import simulate
simulate(BLACKJACK, rounds=1, seed=0)
"""


class Listener:
    """A host that hears every event, and does nothing."""

    def __init__(self, random):
        pass

    def on_event(self, event, table):
        return ()


class Rake(Listener):
    def on_event(self, event, table):
        if isinstance(event, RoundStarted):
            yield Pay("player 1", -1, "rake")


def rate(rules, rounds, clock=time.process_time, **options):
    simulate(rules, rounds=1, seed=0, **options)
    start = clock()
    simulate(rules, rounds=rounds, seed=1, **options)
    return rounds / (clock() - start)


def one_core():
    chart = basic_strategy(BLACKJACK)
    print("Rounds per CPU second on one core")
    for name, found in {
        "six decks, cut at 3/4": rate(CUT, 40_000_000),
        "six decks, shuffled every round": rate(BLACKJACK, 40_000_000),
        "Hi-Lo with a ramp and a deviation": rate(CUT, 10_000_000, counting=COUNTER),
        "seven boxes": rate(CUT, 4_000_000, boxes=7),
        "Pontoon": rate(PONTOON, 10_000_000),
        "jokers that count 1 to 11": rate(WILD, 10_000_000),
        "jokers that count 0": rate(BLANK, 10_000_000),
        "a card that subtracts": rate(LEECH, 10_000_000),
        "max_hand_cards=5": rate(evolve(CUT, max_hand_cards=5), 10_000_000),
        "a function as strategy (engine)": rate(CUT, 5_000, strategy=lambda view: chart(view)),
    }.items():
        print(f"  {name:36}{found:>12,.0f}")


def hosts():
    chart = basic_strategy(BLACKJACK)
    how = {"strategy": lambda view: chart(view), "bet": 10}
    kinds = None, Listener, Rake
    runs = [[rate(CUT, 5_000, host=host, **how) for host in kinds] for _ in range(5)]
    alone, *hosted = map(max, zip(*runs, strict=True))
    print(f"With a host, against {alone:,.0f} on the engine without one (the target is 0.7 times)")
    for host, found in zip(kinds[1:], hosted, strict=True):
        print(f"  {host.__name__:36}{found:>12,.0f}{found / alone:>6.2f} times")


def two_cores(rounds):
    process, memory = psutil.Process(), []
    alone = rate(CUT, 40_000_000, time.perf_counter)
    with ThreadPoolExecutor(2) as threads:
        together = rate(
            CUT,
            rounds,
            time.perf_counter,
            executor=threads,
            progress=lambda _: memory.append(process.memory_info().rss / 1e6),
        )
    print(f"Two threads: {together:,.0f} rounds a second, {together / alone:.2f} times one")
    print(f"Memory: {memory[1]:.0f} MB after a batch, at most {max(memory):.0f} MB in {rounds:,}")


def second_start():
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", START], check=True)
    print(f"A second start, basic strategy included: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    one_core()
    hosts()
    second_start()
    two_cores(int(sys.argv[1]) if sys.argv[1:] else 1_000_000_000)
