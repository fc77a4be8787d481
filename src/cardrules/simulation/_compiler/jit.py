"""How the kernel is compiled."""

from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from cardrules._judging import stakes
from cardrules.simulation._compiler.numba_hooks import ForgivingCache, interruptible

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so it can do without reference counts, which cost more than the
# game itself. It never divides by zero, so it can do without that check.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def inlined(function: F) -> F:
    """Leave a function as plain Python, and let the kernel compile it into itself."""
    return cast(F, cast(Any, register_jitable)(forceinline=True, **_OPTIONS)(function))


def not_inlined(function: F) -> F:
    """The same for a rare path, which is better not copied into each of its callers."""
    return cast(F, cast(Any, register_jitable)(forceinline=False, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """Compile on first use, keep the code on disk, and release the GIL while it runs."""
    # numba's cache notices a change to the function's own file, but not to those that are compiled
    # into it. It names its files after the function, so the name stands for all of the source.
    function.__qualname__ += f"_{_source_fingerprint()}"
    dispatcher = cast(Any, numba.njit(nogil=True, **_OPTIONS)(function))
    if dispatcher is not function:  # It is, under NUMBA_DISABLE_JIT.
        dispatcher._cache = ForgivingCache(function)  # Where cache=True would put numba's own.
        dispatcher.compile = interruptible()(dispatcher.compile)
    return cast(F, dispatcher)


def _source_fingerprint() -> str:
    files = [*sorted(Path(__file__).parents[1].rglob("*.py")), Path(stakes.__file__)]
    return blake2b(b"".join(file.read_bytes() for file in files), digest_size=6).hexdigest()
