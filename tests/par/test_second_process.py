"""A sheet's second process changes no figure, needs no guard, and is never left behind."""

import os
import subprocess
import sys
import time
from functools import partial

import pytest
from attrs import evolve

from cardrules._par import second_process
from cardrules._par.second_process import in_second_process
from cardrules.analysis import par_sheet
from cardrules.analysis._edges import effects_of_removal
from cardrules.presets import BLACKJACK


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_a_sheet_has_the_very_same_figures_on_one_core_and_on_two(monkeypatch):
    rules = evolve(BLACKJACK, ranks="A 5 6 7 8 9 K", max_hands=2)
    here = []
    work_out = effects_of_removal._on_main
    monkeypatch.setattr(
        effects_of_removal, "_on_main", lambda *given: here.append(1) or work_out(*given)
    )
    on_two = par_sheet(rules, preset=rules).to_data()
    assert not here
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    assert par_sheet(rules, preset=rules).to_data() == on_two
    assert here


def test_a_script_without_a_guard_runs_once(tmp_path):
    script = tmp_path / "plain.py"
    script.write_text(
        "import os\n"
        "from cardrules._par.second_process import in_second_process\n"
        "os.cpu_count = lambda: 2\n"
        "with in_second_process(os.getpid) as result:\n"
        "    print(result() not in (None, os.getpid()))\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("True\n", "")


def test_ctrl_c_ends_the_process(monkeypatch):
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen(*arguments, **options))
        return started[0]

    monkeypatch.setattr(second_process, "Popen", start)
    with pytest.raises(KeyboardInterrupt), in_second_process(partial(time.sleep, 60)):
        raise KeyboardInterrupt
    assert started[0].wait(timeout=30) != 0


@pytest.mark.parametrize("work", [partial(int, "no number"), lambda: 1])
def test_work_that_fails_or_cannot_be_sent_is_left_to_the_caller(work, capfd):
    with in_second_process(work) as result:
        assert result() is None
    assert capfd.readouterr() == ("", "")


def test_a_frozen_program_is_not_started_again(monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(second_process, "Popen", lambda *given, **_: started.append(given))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "casino.exe"))
    with in_second_process(os.getpid) as result:
        assert (result(), started) == (None, [])
