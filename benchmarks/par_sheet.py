"""The time and memory of par sheets and their parts, each in a fresh process.

A sheet uses two cores, so this needs a quiet machine. The CPU time and memory are of both.

Name games to time only their sheets: ``python benchmarks/par_sheet.py casino invented``. With
``--beside COMMIT`` they are timed beside that commit's, by default blackjack, switch and invented.
"""

import csv
import os
import resource
import time
from argparse import ArgumentParser
from fractions import Fraction
from pathlib import Path

from attrs import evolve
from beside import in_turn, process_in, summary

from cardrules import CustomCard, HandClass
from cardrules.analysis import effects_of_removal, outcome_odds, par_sheet
from cardrules.presets import BLACKJACK, PRESETS

INVENTED = evolve(
    BLACKJACK,
    name="Invented",
    dealer_hits_soft_17=True,
    surrender="late",
    natural_pays="6:5",
    max_raise=2,
    custom_cards=[CustomCard("7D:coin", points=[1, 7])],
    bonuses=[HandClass(name="three sevens", pays=3, ranks=[7, 7, 7])],
    side_bets=["perfect_pairs", "21+3", "buster"],
)
GAMES = {**PRESETS, "invented": INVENTED}
REFERENCE = Path(__file__).parents[1] / "tests/analysis/reference"


def farmers(name):
    with (REFERENCE / name).open() as file:
        return list(csv.DictReader(file))


def odds():
    ours = outcome_odds(evolve(BLACKJACK, max_hands=2, split_on="value"))
    rows = farmers("outcome_odds.csv")
    gap = max(abs(ours[Fraction(row["net"])] - float(row["probability"])) for row in rows)
    return f"{gap:.0e} from Farmer's"


def effects():
    rules = evolve(BLACKJACK, dealer_hits_soft_17=True, split_on="value", surrender="late")
    full, *edges = (float(row["house_edge_percent"]) for row in farmers("shoe_edges.csv")[11:22])
    pairs = zip(effects_of_removal(rules).values(), edges, strict=False)
    return f"{max(abs(ours - (full - edge) / 100) for ours, edge in pairs):.0e} from Farmer's"


def sheet(name):
    data = par_sheet(GAMES[name]).to_data()
    nets = data["net_results"]
    mean = sum(Fraction(net) * chance["value"] for net, chance in nets.items())
    how = "exact" if data["variance"]["exact"] else "simulated"
    return (
        f"the mean of the {how} odds is {abs(mean + data['house_edge']['value']):.0e} from the edge"
    )


def figures(name):
    return sorted(numbers_in(par_sheet(GAMES[name]).to_data()))


def numbers_in(data):
    if isinstance(data, float):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from numbers_in(part)


def measured(function, *arguments):
    """Return the seconds on the clock, those of CPU time, the megabytes and the result."""
    # BLAS's threads spin for a moment after numpy is imported, which is not the analyser's time.
    time.sleep(0.2)
    start, cpu_start = time.perf_counter(), sum(os.times()[:4])
    result = function(*arguments)
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = sum(each.ru_maxrss for each in used) / 1024
    return time.perf_counter() - start, sum(os.times()[:4]) - cpu_start, megabytes, result


def report(label, *call):
    with process_in() as fresh:
        seconds, cpu, megabytes, remark = fresh(measured, *call)
    print(f"{label:30}{seconds:5.1f} s, CPU {cpu:4.1f} s {megabytes:4.0f} MB  {remark}", flush=True)


def beside(other, name):
    laps = 3 if name == "blackjack" else 1
    sides = in_turn(other, measured, figures, name, laps=laps, fresh=True)
    (before, cpu_before, _, theirs), (now, cpu_now, _, ours) = (
        zip(*each, strict=True) for each in sides
    )
    # A later sheet may have more figures.
    gap = max(min(abs(old - new) for new in ours[0]) for old in theirs[0])
    print(f"{name}: {len(theirs[0])} figures within {gap:.0e}")
    print(f"  clock{summary(before, now)}\n  CPU  {summary(cpu_before, cpu_now)}", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--beside", metavar="COMMIT")
    options = parser.parse_args()
    if options.beside:
        for name in options.games or ("blackjack", "switch", "invented"):
            beside(options.beside, name)
    else:
        report("outcome_odds, 2 hands", odds)
        report("effects_of_removal, 4 hands", effects)
        for name in options.games or GAMES:
            report(f"par_sheet, {name}", sheet, name)
