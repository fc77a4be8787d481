"""The CPU time and memory of par sheets and their parts, each in a fresh process.

Name games to time only their sheets: ``python benchmarks/par_sheet.py casino invented``. With
``--beside COMMIT`` they are timed beside that commit's, by default blackjack, switch and invented.
"""

import csv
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
    return dict(numbers_in(par_sheet(GAMES[name]).to_data()))


def numbers_in(data, path=()):
    if isinstance(data, float):
        yield path, data
    elif isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers_in(part, (*path, key))


def measured(function, *arguments):
    # BLAS's threads spin for a moment after numpy is imported, which is not the analyser's time.
    time.sleep(0.2)
    start = time.process_time()
    result = function(*arguments)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return time.process_time() - start, megabytes, result


def report(label, *call):
    with process_in() as fresh:
        seconds, megabytes, remark = fresh(measured, *call)
    print(f"{label:30}{seconds:5.1f} s {megabytes:4.0f} MB  {remark}", flush=True)


def beside(other, name):
    laps = 3 if name == "blackjack" else 1
    sides = in_turn(other, measured, figures, name, laps=laps, fresh=True)
    (before, _, (theirs, *_)), (now, _, (ours, *_)) = (zip(*each, strict=True) for each in sides)
    gap = max(abs(ours[path] - figure) for path, figure in theirs.items())
    print(f"{name:10}{summary(before, now)}, {len(theirs)} figures within {gap:.0e}", flush=True)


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
