"""Times this checkout beside another commit, in turn, so that both meet the same machine.

A benchmark passes a function from the top level of its script. Each side runs it in a process
that imports the script afresh, so the script's own imports must exist in both.
"""

import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


@contextmanager
def checkout(other):
    """Yield the folder of a commit's files. A folder that holds a ``src`` stands for itself."""
    if Path(other, "src").is_dir():
        yield Path(other).resolve()
        return
    archive = subprocess.check_output(["git", "archive", other, "src"], cwd=ROOT)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


@contextmanager
def process_in(folder=ROOT):
    """Yield ``call(function, *arguments)``, which runs in a new process on that folder's source."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        sys.path.insert(0, str(folder / "src"))  # A new process starts with its parent's path.
        try:
            process.submit(int).result()
        finally:
            del sys.path[0]
        yield lambda function, *arguments: process.submit(function, *arguments).result()


def in_turn(other, function, *arguments, laps, fresh=False):
    """Return the results of each lap in the other commit, and those in this checkout.

    With ``fresh`` every lap has a new process. Otherwise a side's caches last through its laps.
    """
    results = [], []
    with checkout(other) as theirs:
        for _ in range(laps if fresh else 1):
            with ExitStack() as stack:
                calls = [stack.enter_context(process_in(each)) for each in (theirs, ROOT)]
                for _ in range(1 if fresh else laps):
                    for side, call in zip(results, calls, strict=True):
                        side.append(call(function, *arguments))
    return results


def summary(theirs, ours):
    """Word the seconds that each side's laps took, and the median of their ratios."""
    ratio = median(old / new for old, new in zip(theirs, ours, strict=True))
    return f"{median(theirs):8.3f} s before, {median(ours):8.3f} s now: {ratio:.2f} times as fast"
