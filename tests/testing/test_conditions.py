"""The referee reads conditions by itself, and sees a side bet that gives a card away."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Bet, Card, PayLine, Shoe, deal, new_table, play
from cardrules._engine.round import settlement
from cardrules.testing._machine.probes import hidden_cards_change_no_view
from cardrules.testing._referee import cashier
from cardrules.testing._referee.scoring import meets
from tests.engine.test_conditions import CASES, GOLDEN


@pytest.mark.parametrize(("conditions", "fits", "misses"), CASES, ids=str)
def test_the_referee_reads_each_condition(conditions, fits, misses):
    rules, line = evolve(BLACKJACK, custom_cards=GOLDEN), PayLine(name="l", pays=1, **conditions)
    for hand in fits, *misses:
        assert meets(rules, line, [*map(Card, hand.split())]) == (hand is fits)


def test_a_side_bet_paid_on_a_hidden_card_is_a_leak_even_if_the_referee_agrees(monkeypatch):
    def check():
        rules = evolve(BLACKJACK, face_down=True, side_bets=["over_13"])
        bets = [Bet("ann", 10, side={"over_13": 1}), Bet("bob", 10)]
        table = deal(new_table(rules, shoe=Shoe.stacked("9S 5D 9H 8D 6D 9C")), bets)
        hidden_cards_change_no_view(play(table, "stand"), lambda deck: Card("2C"))

    check()
    monkeypatch.setattr(settlement, "linked_hands", lambda state, box: [])
    monkeypatch.setattr(cashier.Cashier, "_cards_are_known", lambda *_: True)
    with pytest.raises(AssertionError, match=r"^hidden_cards_change_no_view"):
        check()
