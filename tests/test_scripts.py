"""The benchmarks and tools are too long to run here, so at least see that they still load."""

import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NEEDS_MUTMUT = ROOT / "tools/mutate.py"
SCRIPTS = sorted({*ROOT.glob("benchmarks/*.py"), *ROOT.glob("tools/*.py")} - {NEEDS_MUTMUT})


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_script_loads_and_says_what_it_is_for(script, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.syspath_prepend(script.parent)
    assert runpy.run_path(str(script))["__doc__"]
