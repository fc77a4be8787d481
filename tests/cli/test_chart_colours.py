"""Each play has a colour of its own, on any terminal that has colours."""

import pytest
from attrs import evolve
from rich.text import Text

import cardrules.analysis
from cardrules.presets import CASINO
from tests.analysis.chart.printed import CHART
from tests.cli.running import run


@pytest.mark.parametrize(("term", "colours"), [("xterm", 8), ("xterm-256color", 256)])
def test_no_two_plays_share_a_colour(term, colours, monkeypatch):
    chart = evolve(CHART, rules=evolve(CASINO, surrender="early"))
    chart = chart.with_cell("hard 16", 10, early_surrender=True)
    monkeypatch.setattr(cardrules.analysis, "basic_strategy", lambda rules: chart)
    output = run("chart", "casino", env={"FORCE_COLOR": "1", "TERM": term, "COLORTERM": None})
    shown = Text.from_ansi(output.stdout)
    backgrounds = {
        shown.plain[span.start : span.end].strip()[0]: span.style.bgcolor.number
        for span in shown.spans
    }
    assert set(backgrounds) == set("HSDPRE")
    assert len(set(backgrounds.values())) == 6
    assert max(backgrounds.values()) < colours
