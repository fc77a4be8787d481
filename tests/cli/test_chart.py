"""The ``chart`` command."""

import json

import pytest
from rich.text import Text

from cardrules.analysis import Chart, basic_strategy
from cardrules.presets import SNACKJACK
from tests.cli.running import run


def figures(*arguments, **how):
    return json.loads(run(*arguments, "--json", **how).stdout)


def test_the_chart_is_the_librarys_with_each_cell_coloured():
    text = str(basic_strategy(SNACKJACK))
    assert run("chart", "snackjack").stdout == text + "\n"
    coloured = run("chart", "snackjack", env={"FORCE_COLOR": "1", "TERM": "xterm-256color"}).stdout
    shown = Text.from_ansi(coloured)
    rows = [row.split() for row in text.splitlines() if row.startswith(("hard", "soft", "pair"))]
    cells = [cell for row in rows for cell in row[2:] if cell[0].isupper()]
    assert cells
    assert [shown.plain[span.start : span.end].strip() for span in shown.spans] == cells


def test_the_tables_of_offers_are_coloured_and_cut_too():
    offers = "chart", "snackjack", "--set", "boxes_per_bet=2", "--set", "switch_second_cards=true"
    offers += "--set", "decks=infinite", "--set", "redraw_on=5"
    narrow = run(*offers, env={"COLUMNS": "22", "FORCE_COLOR": "1", "TERM": "xterm-256color"})
    shown = Text.from_ansi(narrow.stdout)
    assert "Y" in {shown.plain[span.start : span.end].strip() for span in shown.spans}
    panels = [block for block in shown.plain.split("\n\n") if block.startswith("switch values")]
    columns = [up for panel in panels for up in panel.splitlines()[0].split()[2:]]
    assert columns == ["2", "3", "A"] and len(panels) > 1
    assert max(len(row) for panel in panels for row in panel.splitlines()) <= 22


def test_a_chart_that_is_too_wide_is_cut_between_columns():
    def cells(width):
        output = run(
            "chart", "snackjack", "--set", "dealer_up_cards=2", env={"COLUMNS": str(width)}
        )
        assert max(map(len, output.stdout.splitlines())) <= width
        found = {}
        for block in output.stdout.split("\n\n"):
            heading, *rows = (row.split() for row in block.splitlines())
            for row in (row for row in rows if row[0] in ("hard", "soft", "pair")):
                found |= {(*row[:2], up): cell for up, cell in zip(heading, row[2:], strict=True)}
        return found

    assert cells(20) == cells(80) != {}


@pytest.mark.parametrize("name", ["chart.csv", "chart.json"])
def test_a_chart_is_written_edited_and_priced(tmp_path, name):
    path = tmp_path / name
    run("chart", "snackjack", "-o", path)
    chart = Chart.load(path, SNACKJACK)
    assert str(chart) == str(basic_strategy(SNACKJACK))
    best = figures("edge", "snackjack", "--chart", path)["house_edge"]
    chart.with_cell("pair 3", 3, "hit").save(path)
    assert figures("edge", "snackjack", "--chart", path)["house_edge"] > best + 0.01


def test_a_chart_never_replaces_its_rules(tmp_path):
    path = tmp_path / "house.json"
    path.write_text('{"extends": "snackjack"}')
    assert "holds the rules" in run("chart", path, "-o", path, status=1).stderr
    assert path.read_text() == '{"extends": "snackjack"}'


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("chart snackjack -o missing/chart.csv", "cannot write"),
        ("chart snackjack -o chart.doc", ".csv"),
    ],
)
def test_a_bad_file_or_bet_is_one_message(arguments, complaint):
    result = run(*arguments.split(), status=1)
    assert complaint in result.stderr
    assert result.stdout == ""


def test_a_chart_can_come_in_several_files(tmp_path):
    whole, one, other = (tmp_path / name for name in ("whole.csv", "a.csv", "b.csv"))
    run("chart", "snackjack", "-o", whole)
    header, *rows = whole.read_text().splitlines(keepends=True)
    one.write_text("".join([header, *rows[:3]]))
    other.write_text("".join([header, *rows[3:]]))
    in_parts = figures("edge", "snackjack", "--chart", one, "--chart", other)
    assert in_parts["house_edge"] == figures("edge", "snackjack", "--chart", whole)["house_edge"]
