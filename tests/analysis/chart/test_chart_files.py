"""Saving charts, and reading what people and spreadsheets make of the files."""

import json
import os
import re
from random import Random

import pytest
from attrs import evolve

from cardrules import PONTOON, Action, InvalidRecord
from cardrules.analysis import Cell, Chart, Row
from cardrules.analysis._chart.cells import choices_by_row, columns_of, rows_of
from cardrules.presets import CASINO, SNACKJACK, SPANISH_21
from tests.analysis.chart.printed import CHART, CSV, SAMPLES

SAVED = (SAMPLES / "format_1.json").read_text()


def test_format_1_still_loads():
    chart = Chart.load(SAMPLES / "format_1.json")
    assert chart.rules == evolve(SNACKJACK, surrender="early")
    assert chart["hard 5", 3] == (Action.DOUBLE, Action.HIT)
    assert chart["soft 6", "A"] == ()
    assert chart.early_surrender == {Cell(Row("hard", 5), "A"), Cell(Row("pair", 3), "A")}


def test_the_written_formats_have_not_moved():
    assert Chart.parse(SAVED).to_json() == SAVED
    assert CHART.to_csv() == CSV


# Versions 0.1.0 and 0.2.0 each wrote the samples named "released_", byte for byte.
@pytest.mark.parametrize("rules", [CASINO, evolve(CASINO, max_hands=1)], ids=["same", "fewer rows"])
@pytest.mark.filterwarnings("ignore:.*passed over")
def test_a_released_csv_keeps_the_spellings_that_other_charts_may_not_use(rules):
    with pytest.warns(UserWarning, match="read as stand.*hard 17 against A"):
        chart = Chart.load(SAMPLES / "released_no_split.csv", rules)
    assert chart["hard 17", "A"] == (Action.STAND, Action.SURRENDER)  # Sr
    assert chart["hard 16", 10] == (Action.STAND, Action.SURRENDER, Action.HIT)  # Srh
    assert chart["hard 11", 2] == (Action.HIT, Action.DOUBLE)  # Hd
    assert chart["hard 11", 3] == (Action.DOUBLE,)  # D-
    assert chart["hard 8", 5] == ()
    if rules is CASINO:
        assert chart["pair A", 6] == (Action.STAND,)


def test_a_released_csv_of_an_edited_chart_is_that_chart():
    with pytest.warns(UserWarning, match="read as stand.*pair 9 against 2"):
        chart = Chart.load(SAMPLES / "released_edited.csv", CASINO)
    assert chart == CHART.with_cell("pair 9", 2, "stand").with_cell("hard 11", 2, "hit")


def test_a_released_text_chart_keeps_its_empty_cells():
    cells = {cell: plays for cell, plays in CHART.cells.items() if cell.row != Row("hard", 8)}
    assert Chart.load(SAMPLES / "released_gap.txt", CASINO).cells == cells


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("retype", [str.upper, str.lower, lambda it: it.replace("hand", "Player")])
def test_an_edited_chart_is_written_so_that_it_cannot_be_taken_for_another(retype):
    edited = CHART.with_cell("pair 9", 2, "stand").with_cell("hard 11", 2, "hit")
    edited = edited.with_cell("hard 17", "A", "stand", "surrender").with_cell(16, 10, "stand")
    assert Chart.parse(retype(edited.to_csv()), CASINO) == edited


def test_early_surrender_and_empty_cells_survive_csv():
    chart = Chart.parse(SAVED)
    assert Chart.parse(chart.to_csv(), chart.rules) == chart


def test_stand_else_split_is_not_read_back_as_split():
    rules = evolve(PONTOON, hit_split_aces=False)
    chart = Chart(rules=rules, cells={}).with_cell("pair A", "any", "stick", "split")
    assert Chart.parse(chart.to_csv(), rules) == chart


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [CASINO, PONTOON, SPANISH_21], ids=lambda rules: rules.name)
def test_any_order_of_preference_survives_csv_and_is_played_as_given(rules):
    random = Random(1)
    plays = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SURRENDER]
    given = {
        Cell(row, column): random.sample(
            plays + [Action.SPLIT] * (row.kind == "pair"), random.randint(0, 4)
        )
        for row in rows_of(rules)
        for column in columns_of(rules)
    }
    chart = Chart(rules=rules, cells=given)
    assert Chart.parse(chart.to_csv(), rules) == chart

    def played(actions, legal):
        return next(each for each in (*actions, Action.STAND, Action.HIT) if each in legal)

    for cell, actions in given.items():
        for legal in choices_by_row(rules)[cell.row]:
            assert played(chart.cells.get(cell, ()), legal) == played(actions, legal)


def test_a_cell_without_a_fallback_is_marked_so():
    chart = Chart(rules=CASINO, cells={}).with_cell("hard 11", 2, "double")
    assert "hard 11,D-,-," in chart.to_csv()
    assert Chart.parse(chart.to_csv(), CASINO) == chart


def test_an_edits_fallback_survives_csv():
    edited = CHART.with_cell("hard 12-16", 10, "stand").with_cell("pair 10", 6, "split")
    assert Chart.parse(edited.to_csv(), CASINO) == edited


def test_the_suffix_chooses_the_format(tmp_path):
    for name in ("a.json", "a.CSV", "a.html", "a.txt"):
        CHART.save(tmp_path / name)
    assert Chart.load(tmp_path / "a.json") == Chart.load(tmp_path / "a.CSV", CASINO) == CHART
    assert CHART.to_html() in (tmp_path / "a.html").read_text()
    assert (tmp_path / "a.txt").read_text() == f"{CHART}\n"
    with pytest.raises(InvalidRecord, match=r"\.json, \.csv"):
        CHART.save(tmp_path / "a.xlsx")
    assert not (tmp_path / "a.xlsx").exists()


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    CHART.save(file := tmp_path / "mine.csv")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        CHART.with_cell(12, 2, "stand").save(file)
    assert file.read_text() == CSV
    assert list(tmp_path.iterdir()) == [file]


RESAVED = {
    "windows": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": CSV.replace(",", "\t").encode("utf-16"),
    "a title": ("Stratégie;;\n\n" + CSV.replace(",", ";")).encode(),
    "notes": CSV.replace("\n", ",see below\n") + "\nD means double\n",
    "margin": re.sub("(?m)^", ",", CSV),
    "repeated header": CSV.replace("pair A", CSV.splitlines()[0] + "\npair A"),
    "upper case": CSV.upper(),
    "words": CSV.replace("Dh", '"double, hit"').replace(",P", ",Sp").replace("Rh", "R/H"),
    "headings": CSV.replace("hand,2,", ",2.0,").replace("10,A\n", "T,11\n"),
    "spans": re.sub(r"hard (18|19|20).*\n", "", CSV).replace("hard 17", "17+"),
    "a row for 21": CSV + "soft 21" + ",S" * 10,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", RESAVED)
def test_a_resaved_csv_is_the_same_chart(name):
    assert Chart.parse(RESAVED[name], CASINO) == CHART


def changed(**changes):
    return json.dumps(json.loads(SAVED) | changes)


DAMAGED = {
    "there is no header": "",
    "there is no column 'A'": CSV.replace("10,A\n", "10\n"),
    "no plays for pair 9": CSV[: CSV.index("pair 9")],
    "no plays for hard 5": CSV.replace("hard 5", "hard 55"),
    "line 3: it has more cells": CSV.replace("hard 5", "hard 5,H"),
    "line 3: hard 5 against A: '' is not a play": CSV.replace("hard 5,H", "hard 5"),
    "line 7: hard 9 against 3: 'X' is not a play": CSV.replace("Dh", "X"),
    "is not CSV": "x" * 200_000,
    "save the sheet as CSV": b"PK\x03\x04",
    "line 1 is not UTF-8 text": ("Stratégie\n" + CSV).encode("cp1252"),
    "'twirl' is not a play": SAVED.replace('"stand"', '"twirl"'),
    "is not text": None,
    "16,000,000 bytes": " " * 16_000_001,
    "not valid JSON": SAVED[:200],
    "line 1 is not valid JSON": "// mine\n" + SAVED,
    "not a saved chart": '{"decks": 2}',
    "upgrade cardrules": changed(version=3, more=1),
    "not a format version": changed(version=True),
    "must hold just": changed(rows=[]),
    "decks": changed(rules={"decks": 0}),
    "there is no row 'hard 4'": changed(rows={}),
    "write its cells like": changed(rows={"hard 4": {"2": 1}}),
    "give each of 2, 3 and A once": changed(rows={"hard 4": {"2": "hit"}}),
    "write it as 'hard 4'": SAVED.replace("hard 4", "hard 4-5"),
    "'hard 4' is given twice": SAVED.replace("hard 5", "hard 4"),
    "nesting": '{"a":' * 200_000,
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_file_is_refused_with_its_cause(cause):
    with pytest.raises(InvalidRecord, match=re.escape(cause)):
        Chart.parse(DAMAGED[cause], CASINO)


def test_a_csv_needs_rules_and_the_message_names_the_file():
    with pytest.raises(InvalidRecord, match=r"casino\.csv: .* pass the rules"):
        Chart.load(SAMPLES / "casino.csv")
