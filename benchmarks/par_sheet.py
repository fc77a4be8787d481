"""The CPU time and memory of par sheets and their parts, each in a fresh process.

Eric Farmer's C++ calculator takes 3 s for the first row and 4.4 s for the second, on a 2-core AMD
EPYC. Name presets to time only their sheets: ``python benchmarks/par_sheet.py casino switch``.
"""

import csv
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path

from attrs import evolve

from cardrules.analysis import effects_of_removal, outcome_odds, par_sheet
from cardrules.presets import BLACKJACK, PRESETS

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
    data = par_sheet(PRESETS[name]).to_data()
    nets = data["net_results"]
    mean = sum(Fraction(net) * chance["value"] for net, chance in nets.items())
    how = "exact" if data["variance"]["exact"] else "simulated"
    return (
        f"the mean of the {how} odds is {abs(mean + data['house_edge']['value']):.0e} from the edge"
    )


def measured(function, *arguments):
    # BLAS's threads spin for a moment after numpy is imported, which is not the analyser's time.
    time.sleep(0.2)
    start = time.process_time()
    remark = function(*arguments)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{time.process_time() - start:5.1f} s {megabytes:4.0f} MB  {remark}"


def report(label, *call):
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        print(f"{label:30}{fresh.submit(measured, *call).result()}", flush=True)


if __name__ == "__main__":
    report("outcome_odds, 2 hands", odds)
    report("effects_of_removal, 4 hands", effects)
    for name in sys.argv[1:] or PRESETS:
        report(f"par_sheet, {name}", sheet, name)
