"""No trouble with numba's cache ends a run, and Ctrl-C during a compilation is never lost."""

import logging
import os
import signal

import numba
import pytest
from numba.core import caching, event

from cardrules.simulation._compiler.jit import compiled


def new_kernel():
    """What a new process would have: nothing in memory, and the same name on disk."""

    def total(first, second):
        return first + second

    return compiled(total)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    caplog.set_level(logging.INFO, "cardrules.simulation")
    return tmp_path


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share_left", [0, 0.5])
def test_a_cut_cache_file_is_rebuilt(cache, caplog, suffix, share_left):
    new_kernel()(1, 2)
    [file] = cache.rglob(f"*.{suffix}")
    os.truncate(file, int(file.stat().st_size * share_left))
    assert [new_kernel()(1, 2), new_kernel()(1, 2)] == [3, 3]
    assert [message.split()[0] for message in caplog.messages] == ["Compiling"] * 2


def refuse(*_):
    raise OSError(28, "No space left on device")


def test_a_failed_write_is_a_warning(monkeypatch, caplog):
    kernel = new_kernel()
    monkeypatch.setattr(os, "replace", refuse)
    assert kernel(1, 2) == 3
    assert "No space left" in caplog.messages[-1]


def test_a_read_only_install_says_how_to_keep_the_code(monkeypatch, caplog):
    monkeypatch.setattr(caching.tempfile, "TemporaryFile", lambda **_: refuse())  # numba's probe.
    assert new_kernel()(1, 2) == 3
    assert [record.levelname for record in caplog.records] == ["INFO", "WARNING"]
    assert "NUMBA_CACHE_DIR" in caplog.messages[-1]


@pytest.mark.parametrize("moment", ["numba:run_pass", "numba:llvm_lock"])
def test_ctrl_c_in_a_finaliser_stops_the_compilation(moment):
    class Finalised:
        def __del__(self):  # Python drops what is raised here, as it does in a callback from C.
            signal.raise_signal(signal.SIGINT)

    class Press(event.Listener):
        def on_start(self, event):
            Finalised()

        def on_end(self, event):
            pass

    new_kernel()(1.0, 2.0)  # So that numba has started up.
    kernel = new_kernel()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), event.install_listener(moment, Press()):
            kernel(1, 2)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert kernel(1, 2) == 3
