"""Runs one function on another core, while the caller gets on with the rest.

``multiprocessing`` would run a script again unless it has a ``__main__`` guard, so this starts a
plain interpreter, which imports only what the function needs.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryFile
from typing import TypeVar

T = TypeVar("T")

_PROGRAM = """
import pickle, sys
sys.path[:] = sys.argv[1:]
pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
"""


@contextmanager
def in_second_process(work: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Yield a function that waits for the result. The process never outlives the block.

    The result is ``None`` if anything went wrong. The caller then does the work itself, and so
    meets any error in the usual way.
    """
    with ExitStack() as stack:
        process = None
        # In a frozen or embedded program, the executable is that program.
        is_python = Path(sys.executable or "").name.lower().startswith("python")
        if is_python and (os.cpu_count() or 1) > 1:
            with suppress(Exception), TemporaryFile() as job:
                pickle.dump(work, job)
                job.seek(0)
                command = [sys.executable, "-I", "-c", _PROGRAM, *sys.path]
                process = Popen(command, stdin=job, stdout=PIPE, stderr=DEVNULL)
                stack.enter_context(process)
                stack.callback(process.kill)

        def result() -> T | None:
            with suppress(Exception):
                return pickle.loads(process.communicate()[0]) if process else None
            return None

        yield result
