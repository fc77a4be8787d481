"""Whatever a release wrote opens whole. The files in frozen/ are kept for good.

If a change to the engine makes one "not add up", raise ``revision.PRESENT``.
"""

from functools import cache

import pytest

from cardrules import (
    Record,
    Shoe,
    Table,
    View,
    baccarat,
    default_action,
    dumps,
    loads,
    parse_rules,
    play,
    replay,
    sample_table,
    view_of,
)
from cardrules._engine.replay.history import history_of, tables_from
from cardrules._engine.state import revision
from cardrules.analysis import Chart
from cardrules.analysis._chart.cells import Cell, columns_of, rows_of
from cardrules.events import BoughtIn, CashedOut, StakePlaced
from tests.saving.freeze import FOLDER, facts_of, frozen

RELEASES = [path.name.removesuffix(".jsonl.xz") for path in sorted(FOLDER.iterdir())]
BEFORE_FORMAT_3 = "0.1.0", "0.2.0"
PLAYS_AS_AT_FIRST = 2
"""The last revision that plays every round as the first did."""
SAVES = {"table": Table, "view": View, "record": Record}
LATER_SAVES = {
    "shoe": Shoe,
    "baccarat table": baccarat.Table,
    "baccarat view": baccarat.View,
    "baccarat record": baccarat.Record,
}


@cache
def opened(release):
    """Each file's kind, value and facts. A CSV chart is for the rules of the chart before it."""
    files, is_corrected = [], revision.PRESENT > PLAYS_AS_AT_FIRST
    for file in frozen(release):
        kind, text = file["kind"], file["text"]
        if kind in SAVES | LATER_SAVES:
            value = loads(text, (SAVES | LATER_SAVES)[kind])
        elif kind == "baccarat rules":
            value = baccarat.parse_rules(text)
        elif kind == "rules":
            value = parse_rules(text)
        else:
            value = Chart.parse(text, files[-1][1].rules if kind == "csv chart" else None)
        if kind == "table" and is_corrected:
            del file["facts"]["legal_actions"]  # What is still to be played follows today's rules.
        if kind == "csv chart" and is_corrected:
            file["facts"]["cells"] = still_asked(value.rules, file["facts"]["cells"])
        files.append((kind, value, file["facts"]))
    return files


def still_asked(rules, cells):
    """A CSV chart is read for today's rules, which pass over a row that they never ask about."""
    asked = {str(Cell(row, column)) for row in rows_of(rules) for column in columns_of(rules)}
    return {cell: entry for cell, entry in cells.items() if cell in asked}


def as_far_as(then, now):
    """Today's facts, less the fields that a class has gained since."""
    if isinstance(then, dict) and isinstance(now, dict):
        keys = then if "is" in then else now
        return {key: as_far_as(then.get(key), now.get(key)) for key in keys}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def in_the_old_words(facts):
    """Without ``RoundStarted``, and with ``ACCEPT`` and an unset condition as they printed."""
    if isinstance(facts, dict) and facts.get("is") == "PayLine":
        yes_or_no = "same_rank", "same_colour", "straight", "bust", "dealer_natural"
        assert all(facts[name] != "False" for name in yes_or_no)
        return facts | {name: "False" for name in yes_or_no if facts[name] == "None"}
    if isinstance(facts, dict):
        return {key: in_the_old_words(part) for key, part in facts.items()}
    if isinstance(facts, list):
        return [in_the_old_words(part) for part in facts if part != {"is": "RoundStarted"}]
    return "follow" if facts == "accept" else facts


@pytest.mark.parametrize("release", RELEASES)
def test_every_file_opens_with_the_facts_that_it_was_written_with(release):
    kinds = {*SAVES, "rules", "chart", "csv chart"}
    kinds |= set() if release in BEFORE_FORMAT_3 else {*LATER_SAVES, "baccarat rules"}
    assert {kind for kind, _, _ in opened(release)} == kinds
    for _, value, facts in opened(release):
        now = facts_of(value)
        if release in BEFORE_FORMAT_3:
            now = in_the_old_words(now)
        assert {key: as_far_as(facts[key], now[key]) for key in facts} == facts


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_every_save_can_be_saved_again(release):
    for kind, value, _ in opened(release):
        if kind in SAVES | LATER_SAVES:
            assert loads(dumps(value), type(value)) == value


def total_of(kind, table):
    return sum(event.amount for event in table.events if isinstance(event, kind))


def brought_in(table):
    return total_of(BoughtIn, table) - total_of(CashedOut, table)


def money_before_the_deal(table):
    won = 0 if table.banker else sum(result.net for result in table.results)
    on_the_felt = total_of(StakePlaced, table) - sum(result.stake for result in table.results)
    return sum(table.bankrolls.values()) + on_the_felt - won - brought_in(table)


@pytest.mark.parametrize("release", RELEASES)
def test_every_round_in_progress_can_be_finished_and_saved_on_the_way(release):
    tables = [value for kind, value, _ in opened(release) if kind == "table" and value.turn]
    tables = [
        table for table in tables if table.shoe.remaining is None or table.shoe.remaining > 30
    ]
    assert len(tables) >= 100
    for table in tables:
        at_first = money_before_the_deal(table)
        while table.turn:
            banker = table.banker
            table = loads(dumps(play(table, default_action(table))), Table)
        won = 0 if banker else sum(result.net for result in table.results)
        assert sum(table.bankrolls.values()) - brought_in(table) == at_first + won


def saved(release, wanted):
    return [value for kind, value, _ in opened(release) if kind == wanted]


plays_as_at_first = pytest.mark.skipif(
    revision.PRESENT > PLAYS_AS_AT_FIRST, reason="a correction may change these rounds"
)


@plays_as_at_first
@pytest.mark.parametrize("release", RELEASES)
def test_every_table_has_the_events_that_playing_its_calls_again_gives(release):
    for table in saved(release, "table"):
        *_, again = tables_from(history_of(table))
        assert (table, table.boxes) == (again, again.boxes)


@plays_as_at_first
@pytest.mark.parametrize("release", RELEASES)
def test_every_view_can_be_sampled_and_has_the_events_of_its_sample(release):
    for view in saved(release, "view"):
        if view.boxes:
            assert view_of(sample_table(view, seed=1), view.player).events == view.events


@plays_as_at_first
@pytest.mark.parametrize("release", RELEASES)
def test_every_record_replays(release):
    for record in saved(release, "record"):
        *_, last = replay(record)
        assert last.results == record.results


def test_the_records_include_a_buy_in_where_funds_were_not_checked():
    unchecked = [record for record in saved("0.2.0", "record") if not record.funds_checked]
    assert any(change.kind == "buy_in" for record in unchecked for change in record.seat_changes)
