"""Hooks into numba, so that a failing cache ends no run and Ctrl-C is never lost."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from numba.core import caching, event

_log = logging.getLogger("cardrules.simulation")


class ForgivingCache(caching.NullCache):
    """numba's cache on disk, except that no trouble with it ends a run."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._disk: Any = None
        with suppress(RuntimeError):  # numba found no folder that it may write to.
            self._disk = cast(Any, caching.FunctionCache)(function)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        code = None
        if self._disk:
            try:
                code = self._disk.load_overload(sig, target_context)
            except Exception:  # Unpickling a damaged file can raise anything.
                with suppress(OSError):
                    self._disk.flush()
        if code is None:
            _log.info("Compiling the simulator, which takes ten to twenty seconds.")
        return code

    def save_overload(self, sig: Any, cres: Any) -> None:
        cause: object = "no folder can be written"
        if self._disk:
            try:
                self._disk.save_overload(sig, cres)
                return
            except Exception as error:  # It reads the index first, which may still be damaged.
                cause = error
        _log.warning(
            "The compiled simulator cannot be kept (%s), so every start compiles it again: "
            "set NUMBA_CACHE_DIR to a folder that can be written.",
            cause,
        )


class _CtrlC(event.Listener):
    """Notes Ctrl-C, and raises it when the compiler starts its next pass."""

    pressed = False

    def note(self, *_signal: object) -> None:
        self.pressed = True

    def on_start(self, event: object) -> None:
        if self.pressed and _on_main_thread():
            raise KeyboardInterrupt

    def on_end(self, event: object) -> None:
        pass


@contextmanager
def interruptible() -> Iterator[None]:
    """Hold Ctrl-C for a safe moment: Python drops one that lands in LLVM's callbacks."""
    if not _on_main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    ctrl_c = _CtrlC()
    signal.signal(signal.SIGINT, ctrl_c.note)
    try:
        with event.install_listener("numba:run_pass", ctrl_c):
            yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if ctrl_c.pressed:
        raise KeyboardInterrupt


def _on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
