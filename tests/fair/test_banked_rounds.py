"""Rounds with a player as banker pass when they are honest, and only then."""

import pytest
from attrs import evolve

from cardrules import (
    Action,
    InvalidRecord,
    Record,
    dumps,
    events,
    fair,
    loads,
    new_table,
    pass_bank,
    record_of,
)
from cardrules.presets import BAN_LUCK, PRESETS, SEVEN_AND_A_HALF, SNACKJACK
from tests.fair.hosts import SEED, SEEDS, rounds

PLAYERS = ("ann", "bob", "cy")
FEW_CARDS = evolve(SNACKJACK, banker_chooses=True)


def banked(rules, count, **options):
    table = new_table(rules, seed=SEED, bankrolls=dict.fromkeys(PLAYERS, 10**5), banker="cy")
    return rounds(table, count, players=PLAYERS, **options)


def saved(tables):
    return [loads(dumps(record_of(table)), Record) for table in tables]


def fault(records):
    with pytest.raises(InvalidRecord) as raised:
        fair.verify(records, **SEEDS)
    return raised.value.code, raised.value.details["round"]


@pytest.mark.parametrize("preset", PRESETS)
def test_honest_play_passes(preset):
    assert fair.verify(saved(banked(PRESETS[preset], 20)), **SEEDS) == 20


def test_the_bank_may_pass_by_rule_or_by_hand():
    tables = banked(evolve(SEVEN_AND_A_HALF, bank_passes="in_turn"), 3)
    tables += rounds(pass_bank(tables[-1], None), 1)
    records = saved(tables)
    assert [record.banker for record in records] == ["cy", "ann", "bob", None]
    assert fair.verify(records, **SEEDS) == 4


def test_a_banker_may_leave_in_mid_round():
    table = new_table(BAN_LUCK, seed=SEED, bankrolls={"cy": 0}, banker="cy")
    tables = [rounds(table, count, players=PLAYERS, restless=True) for count in range(5, 10)]
    assert any(events.PlayerLeft("cy") in table.events for each in tables for table in each)
    assert [fair.verify(saved(each), **SEEDS) for each in tables] == [5, 6, 7, 8, 9]


@pytest.mark.parametrize("penetration", [0, "7/8"])
def test_a_bank_may_run_out_of_cards(penetration):
    records = saved(banked(evolve(FEW_CARDS, penetration=penetration), 60))
    assert any(record.bank_out_of_cards for record in records)
    assert fair.verify(records, **SEEDS) == 60


def test_a_bank_that_only_claims_to_have_run_out_is_caught():
    first, second = saved(banked(BAN_LUCK, 2))
    assert fault([first, evolve(second, bank_out_of_cards=True)]) == ("wrong_cards", 2)


def test_a_changed_comparison_banker_result_or_card_is_caught():
    records = saved(banked(BAN_LUCK, 40))
    place, honest = next(
        (place, record)
        for place, record in enumerate(records)
        if sum(move.action is Action.ACCEPT for move in record.actions) == 2
    )
    result, *others = honest.results
    cheats = [
        ("inconsistent_save", {"actions": (*honest.actions[:-1], honest.actions[-2])}),
        ("inconsistent_save", {"banker": None}),
        ("inconsistent_save", {"banker": "ann"}),
        ("inconsistent_save", {"results": (evolve(result, net=result.net - 10), *others)}),
        ("wrong_cards", {"cards": honest.cards[::-1]}),
    ]
    for code, changes in cheats:
        assert fault([*records[:place], evolve(honest, **changes)]) == (code, place + 1)
