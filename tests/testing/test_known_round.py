"""The notation must fail whenever a round departs from what it says."""

import pytest

from cardrules import BLACKJACK, PONTOON, Bet, Card
from cardrules.presets import CASINO
from cardrules.testing import check_round


def test_it_returns_the_finished_table():
    table = check_round(BLACKJACK, "AS 5D KH 6C", net="7.5", bets=5)
    assert table.bankrolls == {"ann": 107.5}


def test_amounts_refusals_and_a_tables_own_words():
    check_round(CASINO, "TS AD 9H KC", "!hit !insure:6 insure:2", net=-6)
    check_round(
        PONTOON, map(Card.parse, ["TS", "TD", "4H", "7C", "4S"]), "!stick twist stick", net=10
    )


def test_everyone_has_100_unless_told_otherwise():
    bets = [Bet("ann", 10, behind={"bob": 20})]
    net = {"ann": 20, "bob": 20}
    table = check_round(
        CASINO, "5S 6D 6H TC 9S 9H", "double", net=net, bets=bets, bankrolls={"bob": 30}
    )
    assert table.bankrolls == {"ann": 120, "bob": 50}


@pytest.mark.parametrize(
    ("cards", "actions", "net", "complaint"),
    [
        ("TS TD TH 9C", "stand", -10, "the net is 10 for 'ann', not -10"),
        ("TS TD TH 9C", "stand", {"bob": 10}, "not 10 for 'bob'"),
        ("TS TD TH 9C", "", 10, "the round is not over"),
        ("TS TD TH 9C 2S", "stand", 10, "left 1 of the cards"),
        ("TS TD TH 2C", "stand", 10, "too few cards"),
        ("TS TD TH 9C", "stand stand", 10, "action 2, 'stand', failed"),
        ("TS TD TH 9C", "!stand", 10, "was not refused"),
        ("TS TD TH 9C", "!hit stand", 10, "was not refused"),
        ("TS TD TH 9C", "!dubble stand", 10, "did you mean 'double'"),
    ],
)
def test_a_round_that_goes_another_way_fails(cards, actions, net, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_round(BLACKJACK, cards, actions, net=net)


def test_several_players_need_a_net_each():
    with pytest.raises(AssertionError, match="as a mapping"):
        check_round(BLACKJACK, "TS TS TD TH TH 9C", "stand stand", net=10, bets={"a": 10, "b": 10})
