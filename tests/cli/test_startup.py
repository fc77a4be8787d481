"""Starting the command, and what the docs show of it."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from cardrules._cli.app import SUMMARIES
from tests.cli.running import run

DOCS = Path(__file__).parents[2] / "docs"


def run_without(modules, *arguments):
    """Run the entry point as if some packages were not installed."""
    program = f"import sys; sys.modules.update(dict.fromkeys({modules}))\n"
    program += "from cardrules.__main__ import main; main()"
    return subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True
    )


def test_help_loads_nothing_heavy():
    result = run_without(["numpy", "numba", "rich.console"], "--help")
    assert result.returncode == 0
    assert all(name in result.stdout for name in SUMMARIES)


@pytest.mark.parametrize(
    ("missing", "command", "extra"),
    [("click", "rules", "cli"), ("numpy", "edge", "analysis"), ("numba", "simulate", "simulation")],
)
def test_a_missing_extra_gives_the_install_command(missing, command, extra):
    result = run_without([missing], command, "pontoon")
    assert result.returncode == 1
    assert f'pip install ".[{extra}]"' in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("command", SUMMARIES)
def test_the_docs_name_every_option(command):
    page = (DOCS / "reference" / "command-line.md").read_text(encoding="utf-8")
    options = set(re.findall(r"--[a-z-]+", run(command, "--help").stdout))
    assert {option for option in options if f"`{option}" not in page} == set()


def test_the_picture_shows_todays_game_and_links_to_nothing():
    script = runpy.run_path(str(DOCS / "draw_terminal.py"))
    picture = script["PICTURE"].read_text(encoding="utf-8")

    def text_of(svg):
        return "".join(
            re.sub(r"<style>.*</style>|<[^>]*>|&#160;", "", svg, flags=re.DOTALL).split()
        )

    assert text_of(picture) == text_of(script["picture"]()), "run python docs/draw_terminal.py"
    assert re.findall(r"\w+://[^\"]*", picture) == ["http://www.w3.org/2000/svg"]
