"""Show that the testing kit catches faults: plant each in a copy of the library, and hunt it.

Every fault gets the same hunt, that of ``hunt.py``: ``check_rules`` on each preset, on random
rules, on baccarat and with a host, with no hint of where the fault is.

The code that the failure prints must then fail on the copy. On the original it must pass, or have
a call refused: the fault may have allowed that call, or dealt other cards. A fault that only
crashes the copy is out of date, and counts as missed.

Run: python tools/plant_faults.py [--workers N] [--start NUMBER] [words from the names of faults]
"""

import argparse
import compileall
import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

TOOLS = Path(__file__).resolve().parent
SOURCE = TOOLS.parent / "src"
FAULTS = runpy.run_path(str(TOOLS / "faults.py"))["FAULTS"]

PRELUDE = """
from cardrules import *
from cardrules import baccarat, effects, events, presets
from cardrules.testing import *
from hunt import Fee
"""
MOST_PASSED_OVER = 4
REFUSALS = "IllegalAction", "InvalidBet", "ShoeExhausted"


def environment_for(source: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": f"{source}{os.pathsep}{TOOLS}", "PYTHONUTF8": "1"}


def run(source: Path, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment_for(source),
        capture_output=True,
        encoding="utf-8",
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


def hunt(recordings: Path, file: str, right: str, wrong: str) -> tuple[bool, str]:
    """Whether the kit found the fault, and how. Any failure that was passed over is told too."""
    command, notes = [sys.executable, TOOLS / "hunt.py", "hunt", recordings], []
    with (
        planted(file, right, wrong) as copy,
        Popen(command, env=environment_for(copy), stdin=PIPE, stdout=PIPE, text=True) as hunter,
    ):
        for line in hunter.stdout:
            found, how = judge(json.loads(line), copy)
            if found or len(notes) == MOST_PASSED_OVER:
                return found, "\n    passed over ".join([how, *notes])
            notes.append(how)
            print(file=hunter.stdin, flush=True)
    return False, "\n    passed over ".join(["no failure showed it", *notes])


def judge(failure: str, copy: Path) -> tuple[bool, str]:
    """Whether a failure shows the planted fault, and how."""
    invariant = failure.partition(":")[0]
    if invariant == "nothing_crashes":
        return False, failure.splitlines()[0]
    code = failure.partition("To repeat it:\n")[2]
    code += "\ntest_regression()" if "def test_regression" in code else ""
    mended = run(SOURCE, "-c", PRELUDE + code)
    ended_with = mended.stderr.rpartition("Traceback")[2]  # Not what it was handling.
    refused = any(f"{error}: " in ended_with for error in REFUSALS)
    if (mended.returncode and not refused) or not run(copy, "-c", PRELUDE + code).returncode:
        return False, f"{invariant}, which does not tell the copy from the original:\n{code}"
    lines = code.splitlines()
    return True, f"{invariant}\n    {lines[0] if len(lines) == 1 else f'{len(lines)} lines'}"


def timed_hunt(recordings: Path, number: int) -> tuple[bool, float, str]:
    """Whether the fault with this number was found, the CPU time taken, and a report."""
    name, *change = FAULTS[number - 1]
    started = sum(os.times()[:4])
    found, how = hunt(recordings, *change)
    seconds = sum(os.times()[:4]) - started
    verdict = "caught" if found else "MISSED"
    return found, seconds, f"{verdict} {number:3} in {seconds:3.0f} s  {name}: {how}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    parser.add_argument("--start", type=int, default=1, help="the first fault's number, to resume")
    options = parser.parse_args()

    chosen = {
        number: fault
        for number, fault in enumerate(FAULTS, 1)
        if number >= options.start and any(word in fault.name for word in options.words)
    }
    if stale := [it.name for it in chosen.values() if not applies(it.file, it.right)]:
        sys.exit(f"bring these up to date with the source: {'; '.join(stale)}")
    compileall.compile_dir(SOURCE, quiet=1)  # Each copy then compiles only its changed file.
    caught, seconds = 0, 0.0
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.workers) as pool:
        recordings = Path(folder, "recordings")
        if (recorded := run(SOURCE, TOOLS / "hunt.py", "record", recordings)).returncode:
            sys.exit(recorded.stderr)
        for done in as_completed([pool.submit(timed_hunt, recordings, it) for it in chosen]):
            found, cpu, report = done.result()
            caught, seconds = caught + found, seconds + cpu
            print(report, flush=True)
    print(f"{caught} of {len(chosen)} faults caught, {seconds / 60:.0f} CPU minutes")
    return 0 if chosen and caught == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
