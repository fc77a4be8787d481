"""What a reader had to assume is said once, plainly, on standard error."""

import json
import warnings

import pytest

from cardrules._cli.common import options
from cardrules._text import settings
from cardrules.analysis import basic_strategy
from cardrules.presets import SNACKJACK
from tests.cli.running import run


@pytest.mark.parametrize("python_is_told", ["default", "error", "ignore"])
def test_a_readers_warning_is_one_plain_line(python_is_told, tmp_path, monkeypatch):
    def doubting(read):
        def reader(*given):
            warnings.warn("1,000 may mean a thousand\x1b[2J", UserWarning, stacklevel=1)
            return read(*given)

        return reader

    monkeypatch.setattr(options, "read_file", doubting(options.read_file))
    monkeypatch.setattr(settings, "with_settings", doubting(settings.with_settings))
    (file := tmp_path / "house.toml").write_text("decks = 2\n")
    with warnings.catch_warnings(action=python_is_told):
        result = run("rules", file, "--set", "decks=4")
    assert result.stderr == "Warning: 1,000 may mean a thousand\\x1b[2J\n"
    assert "thousand" not in result.stdout


@pytest.mark.parametrize("command", [["edge"], ["simulate", "--rounds", "10", "--seed", "1"]])
def test_every_command_that_takes_a_chart_says_what_it_assumed(command, tmp_path):
    (file := tmp_path / "mine.csv").write_text(basic_strategy(SNACKJACK).to_csv() + "hard 1,H,H,H")
    result = run(*command, "snackjack", "--chart", file, "--json")
    [said] = [line for line in result.stderr.splitlines() if "mine.csv" in line]
    assert said.startswith(f"Warning: {file}: rows that these rules never ask about")
    assert json.loads(result.stdout)
