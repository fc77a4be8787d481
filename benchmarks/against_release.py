"""This checkout's engine beside an earlier one's, in many short runs taken in turn.

Run: python benchmarks/against_release.py COMMIT
"""

import subprocess
import sys
import tarfile
import tempfile
import time
from importlib import import_module
from io import BytesIO
from pathlib import Path
from statistics import median

from attrs import evolve

ROOT = Path(__file__).resolve().parents[1]


def library_in(source):
    for name in [name for name in sys.modules if name.partition(".")[0] == "cardrules"]:
        del sys.modules[name]
    sys.path.insert(0, str(source))
    return import_module("cardrules")


def laps_of(library, reads):
    """The CPU time of each next 300 rounds: one seat, hit below 17, six decks cut at 3/4."""
    rules = evolve(library.BLACKJACK, penetration="3/4")
    deal, play, hit, stand = library.deal, library.play, library.Action.HIT, library.Action.STAND
    table = library.new_table(rules, seed=1, bankrolls={"ann": 10**9})
    while True:
        start = time.process_time()
        for _ in range(300):
            table = deal(table, {"ann": 10})
            while table.turn:
                if reads == "a view at each turn":
                    library.view_of(table, "ann")
                table = play(table, hit if table.turn.hand.total < 17 else stand)
            if reads == "every event":
                _ = table.bankrolls, table.results, table.events
        yield time.process_time() - start


if __name__ == "__main__":
    archive = subprocess.check_output(["git", "archive", sys.argv[1], "src"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=BytesIO(archive)) as source:
            source.extractall(folder, filter="data")
        libraries = library_in(Path(folder, "src")), library_in(ROOT / "src")
        for reads in ("nothing", "every event", "a view at each turn"):
            earlier, ours = (laps_of(library, reads) for library in libraries)
            ratio = median(next(earlier) / next(ours) for _ in range(200))
            print(f"reading {reads:20} {ratio:.2f} times as many rounds a second")
