"""A payment touches no card, so it is the one effect that a verified round may have."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, InvalidRecord, apply, deal, fair, new_table, record_of
from cardrules.effects import (
    DealerCard,
    Discard,
    HandCard,
    Insert,
    Pay,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from tests.fair.hosts import SEED, SEEDS, finished, with_payments


def fault(records):
    with pytest.raises(InvalidRecord) as raised:
        fair.verify(records, **SEEDS)
    return raised.value


@pytest.mark.parametrize("changes", [{}, {"decks": 1, "penetration": "1/2"}, {"decks": None}])
def test_rounds_with_payments_pass_and_their_cards_are_still_checked(changes):
    records = with_payments(evolve(BLACKJACK, **changes), 12)
    assert fair.verify(records, **SEEDS) == 12
    forged = evolve(records[1], cards=records[2].cards)
    assert fault([records[0], forged]).code == "wrong_cards"


def test_a_payment_must_be_in_both_the_effects_and_the_results():
    [record] = with_payments(BLACKJACK, 1)
    assert fault([evolve(record, effects=record.effects[:-1])]).code == "inconsistent_save"
    assert fault([evolve(record, results=record.results[:-1])]).code == "inconsistent_save"


def test_a_payment_that_was_left_out_of_its_record_shows_in_the_next():
    table = finished(deal(new_table(BLACKJACK, seed=SEED), {"ann": 10}))
    later = finished(deal(apply(table, Pay("ann", -5, "rake")), {"ann": 10}))
    error = fault([record_of(table), record_of(later)])
    assert error.code == "wrong_sequence" and "before its last payment" in error.message


@pytest.mark.parametrize(
    "effect",
    [
        Insert(HandCard(0, 0, 0), "AS"),
        Insert(ShoeCard(0), "AS"),
        Replace(DealerCard(1), "2S"),
        Discard(ShoeCard(0)),
        Swap(DealerCard(0), DealerCard(1)),
        Reveal(DealerCard(1)),
    ],
)
def test_no_other_effect_passes_beside_a_payment(effect):
    table = apply(deal(new_table(BLACKJACK, seed=SEED), {"ann": 10}), Pay("ann", -1, "fee"))
    record = record_of(finished(apply(table, effect)), private=True)
    assert fault([record]).code == "effect_used"
