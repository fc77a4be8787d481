"""Show that the testing kit catches faults: plant each in a copy of the library, and hunt it.

Every fault gets the same hunt: ``check_rules`` on each preset and on random rules, with no hint of
where it is. Baccarat, a host and random rules come first, then the games that use the most rules.

The code that the failure prints must then fail on the copy. On the original it must pass, or have
a call refused: the fault may have allowed that call, or dealt other cards. A fault that only
crashes the copy is out of date, and counts as missed.

Run: python tools/plant_faults.py [words from the names of faults]
"""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
SOURCE = TOOLS.parent / "src"
FAULTS = runpy.run_path(str(TOOLS / "faults.py"))["FAULTS"]

PRELUDE = """
from cardrules import *
from cardrules import baccarat, effects, events, presets
from cardrules.testing import *

class Fee:
    def __init__(self, random):
        pass

    def on_event(self, event, table):
        if isinstance(event, events.RoundStarted):
            yield effects.Pay(table.boxes[0].owner, -1, "fee")
"""
HUNT = """
# Random rules seldom have each kind of custom card, or hide the draws of a bet on later cards.
odd_cards = [CustomCard("JS:blank", 0), CustomCard("3C:curse", -3), CustomCard("7H:lucky", [1, 7])]
random_rules = [
    table_rules(including="all"),
    table_rules(including="conditions", face_down=True, face_down_draws="all"),
    table_rules(side_bets=["super_sevens"], face_down=True, face_down_draws="all"),
    table_rules(including="all", face_down=True, switch_second_cards=True),
    table_rules(),
    table_rules(face_down=True),
    table_rules(custom_cards=odd_cards),
]
try:
    for transitions in (300, 2000, 10_000):
        check_rules(baccarat.PUNTO_BANCO, transitions=transitions, rounds=10)
        check_rules(presets.CASINO, host=Fee, transitions=transitions // 10, rounds=10)
        for rules in (*random_rules, *list(presets.PRESETS.values())[::-1]):
            check_rules(rules, transitions=transitions, rounds=10)
except AssertionError as error:
    print(error)
"""
REFUSALS = "IllegalAction", "InvalidBet", "ShoeExhausted"


def environment_for(source: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(source), "PYTHONUTF8": "1"}


def run(code: str, source: Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, env=environment_for(source), capture_output=True, encoding="utf-8"
    )


def applies(file: str, right: str) -> bool:
    return (SOURCE / "cardrules" / file).read_text(encoding="utf-8").count(right) == 1


@contextmanager
def planted(file: str, right: str, wrong: str) -> Iterator[Path]:
    """A copy of the source with one change."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(SOURCE, Path(folder, "src")))
        target = copy / "cardrules" / file
        if not applies(file, right):
            sys.exit(f"{right!r} is not once in {file}: bring the change up to date")
        text = target.read_text(encoding="utf-8")
        target.write_text(text.replace(right, wrong), encoding="utf-8")
        yield copy


def hunt(file: str, right: str, wrong: str) -> tuple[bool, str]:
    """Whether the kit found the fault, and how."""
    with planted(file, right, wrong) as copy:
        hunted = run(PRELUDE + HUNT, copy)
        if hunted.returncode or not hunted.stdout:
            return False, hunted.stderr[-500:] or "every check passed"
        invariant = hunted.stdout.partition(":")[0]
        if invariant == "nothing_crashes":
            return False, hunted.stdout.splitlines()[0]
        code = hunted.stdout.partition("To repeat it:\n")[2]
        code += "test_regression()" if "def test_regression" in code else ""
        mended = run(PRELUDE + code, SOURCE)
        ended_with = mended.stderr.rpartition("Traceback")[2]  # Not what it was handling.
        refused = any(f"{error}: " in ended_with for error in REFUSALS)
        if not run(PRELUDE + code, copy).returncode or (mended.returncode and not refused):
            return False, f"{invariant}, but this does not tell the copy from the original:\n{code}"
        lines = code.splitlines()
        return True, f"{invariant}\n    {lines[0] if len(lines) == 1 else f'{len(lines)} lines'}"


def main(words: list[str]) -> int:
    chosen = [fault for fault in FAULTS if not words or any(word in fault.name for word in words)]
    if stale := [fault.name for fault in chosen if not applies(fault.file, fault.right)]:
        sys.exit(f"bring these up to date with the source: {'; '.join(stale)}")
    caught = 0
    for name, *change in chosen:
        found, how = hunt(*change)
        caught += found
        print(f"{'caught' if found else 'MISSED'}  {name}: {how}", flush=True)
    print(f"{caught} of {len(chosen)} faults caught")
    return 0 if chosen and caught == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
