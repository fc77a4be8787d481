"""The analyser's CPU time and memory. Each cold figure comes from a fresh process.

Run: python benchmarks/odds.py, or with a commit to time the six-deck edge beside that one's.
"""

import gc
import resource
import sys
import time
from statistics import median, quantiles

from attrs import evolve
from beside import in_turn, process_in, summary

from cardrules import BLACKJACK, NATURAL, Action, HandClass, deal, new_table, play, view_of
from cardrules.analysis import action_values, basic_strategy, house_edge
from cardrules.presets import EUROPEAN, PRESETS

REAL_BUT_AWKWARD = {
    "unlimited resplits": evolve(EUROPEAN, max_hands=100),
    "21 always wins": evolve(
        EUROPEAN,
        dealer_natural_takes="original",
        ranking=(HandClass(name="21", total=21, min_cards=3), NATURAL),
    ),
}


def timed(function, argument):
    start = time.process_time()
    result = function(argument)
    return result, time.process_time() - start


def first_edge(rules=BLACKJACK):
    # BLAS's threads spin for a moment after numpy is imported, which is not the analyser's time.
    time.sleep(0.2)
    return timed(house_edge, rules)


def edge_and_chart(rules, with_chart):
    edge, seconds = first_edge(rules)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    line = f"edge {edge:8.4%} in {seconds:.2f} s, {megabytes:3.0f} MB"
    return f"{line}; chart in {timed(basic_strategy, rules)[1]:.2f} s more" if with_chart else line


def cold(rules, with_chart=False):
    with process_in() as call:
        return call(edge_and_chart, rules, with_chart)


def beside(other):
    theirs, ours = in_turn(other, first_edge, laps=7, fresh=True)
    (their_edges, before), (our_edges, now) = zip(*theirs, strict=True), zip(*ours, strict=True)
    print(f"six decks {summary(before, now)}, {abs(their_edges[0] - our_edges[0]):.0e} apart")


def hints(rules, rounds=100):
    """Milliseconds for each hint in the first rounds at a table, without a split and with one."""
    times = {False: [], True: []}
    table = new_table(rules, seed=1)
    for _ in range(rounds):
        table = deal(table, 10)
        while table.turn:
            values, seconds = timed(action_values, view_of(table, "player"))
            times[Action.SPLIT in values].append(1000 * seconds)
            table = play(table, max(values, key=values.get))
    return times[False], times[True]


def main():
    by_value = evolve(BLACKJACK, split_on="value")
    for decks in (6, 1, 8, 100, None):
        print(f"{decks or 'infinite'!s:>8} decks:  {cold(evolve(by_value, decks=decks))}")
    for name, rules in PRESETS.items():
        print(f"{name:20} {cold(rules, with_chart=True)}")
    for name, rules in REAL_BUT_AWKWARD.items():
        print(f"{name:20} {cold(rules)}")
    for name, rules in PRESETS.items():
        gc.collect()
        gc.freeze()  # Or a full collection of earlier games' caches is charged to one hint.
        first_time, _ = hints(rules)  # The same rounds twice, to tell filling the caches apart.
        plain, splits = hints(rules)
        with_split = f"; with a split, median {median(splits):.0f} ms" if splits else ""
        print(
            f"{name:20} action_values: median {median(plain):.1f} ms, "
            f"95% under {quantiles(plain, n=20)[-1]:.1f}, slowest {max(plain):.0f} "
            f"({max(first_time):.0f} with cold caches){with_split}"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        beside(sys.argv[1])
    else:
        main()
