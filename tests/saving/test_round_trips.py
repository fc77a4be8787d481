"""Whatever play can reach comes back from a save as it was."""

import json
import pickle
from collections import Counter
from fractions import Fraction
from random import Random
from typing import get_args

import pytest
from attrs import evolve, fields

from cardrules import (
    BLACKJACK,
    FIVE_CARD_TRICK,
    PONTOON,
    Bet,
    CardRulesError,
    HandClass,
    Record,
    Shoe,
    Table,
    TableRules,
    View,
    buy_in,
    cash_out,
    deal,
    default_action,
    dumps,
    events,
    loads,
    new_table,
    play,
    record_of,
    replay,
    stack,
    view_of,
)
from cardrules.presets import CASINO
from tests.saving import scenes
from tests.saving.games import PLAYERS, random_call, random_game


@pytest.fixture(scope="module")
def tables():
    games = [table for seed in range(100, 140) for table in random_game(seed)]
    return [*games, scenes.bank_out_of_cards()]


def finished(tables):
    return [table for table in tables if table.boxes and not table.turn]


def test_the_games_reach_every_event_and_kind_of_shoe(tables):
    seen = {event for table in tables for event in table.events}
    assert {type(event) for event in seen} == set(get_args(events.Event))
    assert events.RoundEnded(void=True) in seen
    shoes = Counter()
    for table in tables:
        shoe = json.loads(dumps(table))["shoe"]
        shoes["sampled" if shoe.get("arranged") else shoe["type"]] += 1
        shoes["infinite"] += table.shoe.remaining is None
    assert min(shoes[kind] for kind in ("sampled", "stacked", "shuffled", "infinite")) > 20


def outcome_of_a_call(seed, table):
    try:
        return random_call(Random(seed), table)
    except CardRulesError as error:
        return error.code


@pytest.mark.sampled(3)
@pytest.mark.parametrize("third", range(3))
def test_a_loaded_table_is_equal_and_plays_on_alike(tables, third):
    for seed, table in [*enumerate(tables)][third::3]:
        text = dumps(table)
        loaded = loads(text, Table)
        assert loaded == table
        assert hash(loaded) == hash(table)
        assert dumps(loaded) == text
        assert outcome_of_a_call(seed, loaded) == outcome_of_a_call(seed, table)


@pytest.mark.slow
def test_a_loaded_view_is_equal(tables):
    for number, table in enumerate(tables):
        view = view_of(table, (None, *PLAYERS)[number % 5])
        loaded = loads(dumps(view), View)
        assert loaded == view
        assert (loaded.results, loaded.last_events) == (view.results, view.last_events)


def saved_calls(table):
    return json.loads(dumps(table))["calls"]


def test_a_loaded_record_is_equal_and_replays_the_round(tables):
    for table in finished(tables):
        record = record_of(table, private=True)
        loaded = loads(dumps(record), Record)
        assert loaded == record == pickle.loads(pickle.dumps(record))
        assert hash(loaded) == hash(record)
        *_, last = replay(loaded)
        assert (last.boxes, last.dealer, last.results) == (table.boxes, table.dealer, table.results)
        effects_since = sum(call.get("found") is not None for call in saved_calls(table))
        assert last.step == table.step - effects_since
        assert loads(dumps(last), Table) == last


def test_a_save_does_not_grow_with_the_rounds_played():
    table = new_table(CASINO, seed=1, bankrolls={"ann": 10**6})
    sizes = []
    for number in range(10_010):
        table = deal(table, 10)
        if table.turn and not 10 <= number < 10_000:
            sizes.append(len(dumps(table)))
        while table.turn:
            table = play(table, default_action(table))
    # A few numbers gain digits, and a round may have one event more, such as a peek.
    assert len(sizes) > 10
    assert max(sizes) - min(sizes) < 100


def test_a_table_that_is_never_dealt_again_stays_saveable():
    """At the limit on calls, the next one clears the old round and its events away."""
    table = played = deal(new_table(BLACKJACK, seed=3, bankrolls={"ann": 100}), 10)
    while table.turn:
        table = played = play(table, default_action(table))
    for _ in range(12_500):
        table = cash_out(buy_in(table, "bob", 5), "bob")
    assert table.events[:-25_000] == played.events
    assert loads(dumps(table), Table) == table == pickle.loads(pickle.dumps(table))
    for _ in range(7_600):
        table = cash_out(buy_in(table, "bob", 5), "bob")
    assert table.boxes == ()
    assert len(table.events) < 300
    assert loads(dumps(table), Table) == table
    assert deal(table, 10) == deal(played, 10)


def test_amounts_may_outgrow_what_a_table_takes_in():
    most = 10**100 - 1
    table = new_table(BLACKJACK, shoe=Shoe.stacked("5S 9H 6S 8H KS"), bankrolls={"ann": most})
    for denominator in (most, most - 2, most - 4):
        table = buy_in(buy_in(table, "ann", Fraction(1, denominator)), "ann", most)
    table = play(deal(table, most), "double")
    assert table.bankrolls["ann"].denominator > 10**290
    for value in (table, view_of(table), record_of(table)):
        assert loads(dumps(value), type(value)) == value


@pytest.mark.slow
def test_the_largest_stacked_shoe_is_saved():
    table = new_table(BLACKJACK, shoe=Shoe.stacked("10H " * 1_000_000))
    table = stack(deal(table, 1), "10S " * 4)
    assert loads(dumps(table), Table) == table


@pytest.mark.parametrize(
    "rules",
    [
        evolve(PONTOON, ranking=["natural", evolve(FIVE_CARD_TRICK, pays=3)]),
        evolve(BLACKJACK, bonuses=[HandClass(name="five_card_trick", pays=3)]),
        evolve(BLACKJACK, name="none", terms={"hit": "21", "stand": " no "}),
        evolve(BLACKJACK, ranking=[], double_on=[], points={"K": [3, 13]}, penetration="1/3"),
        evolve(BLACKJACK, bonuses=[HandClass(name="red", ranks="7 7 7", suit="hearts")]),
        evolve(BLACKJACK, chip="1/3", min_bet="2/3", max_bet=10**30),
    ],
)
def test_unusual_rules_survive(rules):
    assert loads(dumps(new_table(rules, seed=1)), Table).rules == rules


def test_rules_are_spelt_out_in_full():
    rules = evolve(PONTOON, side_bets=["perfect_pairs"])
    saved = json.loads(dumps(new_table(rules, seed=1)))["rules"]
    assert list(saved) == [field.name for field in fields(TableRules)]
    assert (saved["ranking"][1]["pays"], saved["ranking"][1]["min_cards"]) == ("2:1", 5)
    assert {line["pays"] for line in saved["side_bets"][0]["lines"]} == {"25:1", "12:1", "6:1"}


def test_the_order_in_which_the_bank_goes_round_survives_a_store_that_reorders_keys():
    stored = json.dumps(json.loads(dumps(scenes.banked())), sort_keys=True)
    assert list(loads(stored, Table).bankrolls) == ["cat", "bob", "ann"]


def test_a_save_survives_a_store_that_reorders_keys():
    table = new_table(CASINO, seed=1, bankrolls={"z": 50, "9": 50, "1": 50})
    table = deal(table, [Bet("z", 10, behind={"9": 2, "1": 4})])
    for value in (table, view_of(table, "z")):
        stored = json.dumps(json.loads(dumps(value)), sort_keys=True, indent=2)
        loaded = loads(stored, type(value))
        assert loaded == value
        assert list(loaded.boxes[0].bet.behind) == ["9", "1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_save_is_read_from_bytes_as_editors_write_them(encoding):
    table = buy_in(scenes.finished(), "Zoë 🂡", 5)
    text = json.dumps(json.loads(dumps(table)), indent="\t", ensure_ascii=False)
    assert loads(text.replace("\n", "\r\n").encode(encoding), Table) == table
    assert loads(f"\ufeff{text}\n", Table) == table
