"""The three hosts in examples/own_rules, on stacked shoes, under the kit and in a simulation."""

from fractions import Fraction
from random import Random

import pytest
from attrs import evolve

from cardrules import InvalidBet, Shoe, deal, new_table, play, react
from cardrules.simulation import simulate
from cardrules.testing import check_rules
from examples.own_rules import jackpot, lightning, relic
from examples.own_rules.jackpot import Jackpot
from examples.own_rules.lightning import Lightning
from examples.own_rules.relic import Horseshoe

WIN_ON_17, LOSS, NATURAL = "TS 6H 7D TC KH", "TS TH 7D TC", "AH 9H KD 9C"


def hosted(host, rules, cards, bets=10, actions="", **options):
    """One round, in which every hand stands once the actions are used up."""
    table = react(host, deal(new_table(rules, shoe=Shoe.stacked(cards), **options), bets))
    actions = iter(actions.split())
    while table.turn:
        table = react(host, play(table, next(actions, "stand")))
    return table


def nets(*arguments, **options):
    return {each.wager: each.net for each in hosted(*arguments, **options).results}


class Highest(Random):
    def randint(self, low, high):
        return high


def test_lightning_multiplies_only_the_round_after_a_win():
    host = Lightning(Highest())
    rounds = [WIN_ON_17, NATURAL, WIN_ON_17, LOSS, WIN_ON_17]
    assert [nets(host, lightning.RULES, cards) for cards in rounds] == [
        {"fee": -10, "main": 10},
        {"fee": -10, "main": 15, "lightning": 15},
        {"fee": -10, "main": 10, "lightning": 130},
        {"fee": -10, "main": -10},
        {"fee": -10, "main": 10},
    ]


def test_a_multiplier_covers_only_its_own_player_and_the_bet_that_earned_it():
    host = Lightning(Highest())
    hosted(host, lightning.RULES, NATURAL, {"ann": 2})
    assert "lightning" not in nets(host, lightning.RULES, WIN_ON_17, {"bob": 2})
    assert nets(host, lightning.RULES, WIN_ON_17, {"ann": 100})["lightning"] == 26


def test_a_fee_that_cannot_be_paid_leaves_the_multiplier():
    host = Lightning(Highest())
    hosted(host, lightning.RULES, WIN_ON_17, {"ann": 10})
    with pytest.raises(InvalidBet, match="cannot pay 10 for 'fee'"):
        hosted(host, lightning.RULES, LOSS, {"ann": 10}, bankrolls={"ann": 19})
    assert nets(host, lightning.RULES, WIN_ON_17, {"ann": 10})["lightning"] == 10


def test_the_meter_grows_until_it_is_won():
    host = Jackpot(Random(1))
    for cards in [NATURAL] * 9 + ["AS 9H 2S 9C JS"]:
        hosted(host, jackpot.RULES, cards, actions="hit")
    assert host.meter == 207
    assert nets(host, jackpot.RULES, "JS 9H AS 9C") == {"main": 15, "ticket": -1, "jackpot": 207}
    assert host.meter == Fraction("200.70")  # The deal ended that round, before its ticket.


def test_two_winners_share_the_pool():
    host = Jackpot(Random(1))
    host.pool = 101
    table = hosted(host, jackpot.RULES, "AS JS 9H JS AS 9C", {"ann": 10, "bob": 10})
    assert [each.net for each in table.results if each.wager == "jackpot"] == [250.5, 250.5]
    assert host.meter == Fraction("201.40")


def test_a_split_hand_wins_no_jackpot():
    paid = nets(Jackpot(Random(1)), jackpot.RULES, "AS 9H AD 9C JS 5H", actions="split")
    assert "jackpot" not in paid


def test_a_ticket_that_cannot_be_paid_leaves_the_meter():
    host, bankrolls = Jackpot(Random(1)), {"ann": 11, "bob": 10}
    with pytest.raises(InvalidBet, match="'bob' cannot pay 1"):
        hosted(host, jackpot.RULES, "TS " * 6, {"ann": 10, "bob": 10}, bankrolls=bankrolls)
    assert host.meter == 200


@pytest.mark.parametrize(
    ("cards", "hand", "net"),
    [
        ("TS 9H 6D 9C", "10S 6D 3H:horseshoe", 10),
        ("AS 9H 5D 9C", "AS 5D", -10),
        ("TS 9H 5D 9C", "10S 5D", -10),
        ("TS KH 6D AC", "10S 6D", -10),
    ],
)
def test_the_horseshoe_joins_a_hard_16_that_is_still_in_play(cards, hand, net):
    table = hosted(Horseshoe(Random(1)), relic.RULES, cards)
    assert " ".join(map(str, table.boxes[0].hands[0].cards)) == hand
    assert table.results[0].net == net


def stand_on_17(view):
    wanted = "hit" if view.turn.hand.total < 17 else "stand"
    return wanted if wanted in view.legal_actions else "decline"


def test_lightning_is_priced():
    # Every hand wins with 16 as the dealer busts, so all but the first are multiplied by 2.
    rules = evolve(lightning.RULES, decks=None, ranks="8", ranking=(), insurance=False)
    report = simulate(rules, rounds=50, seed=1, strategy=lambda view: "stand", host=Lightning)
    paid = {name: each.net for name, each in report.payments.items()}
    assert (paid, report.overall.net) == ({"fee": -50, "lightning": 49}, 49)


def test_the_jackpot_returns_its_share_of_the_tickets_and_the_base_of_each_win():
    # The deck is the ace and jack of spades alone, so half of all deals win.
    rules, host = evolve(jackpot.RULES, decks=None, ranks="A J"), Jackpot(Random(1))
    report = simulate(rules, rounds=1000, seed=1, strategy=stand_on_17, host=lambda _: host)
    wins = (report.payments["jackpot"].net + host.pool - 700) / 200
    assert report.payments["ticket"].net == -1000
    assert wins == pytest.approx(round(wins)) and wins == pytest.approx(500, abs=60)


def test_the_horseshoe_is_priced():
    # Every hand is 8 and 8. The dealer stands on 16, which ties it and loses to 19.
    rules = evolve(relic.RULES, decks=None, ranks="8", dealer_stands_on=16)
    run = {"rounds": 50, "seed": 1, "strategy": lambda view: "stand"}
    assert [simulate(rules, **run, host=host).house_edge for host in (None, Horseshoe)] == [0, -1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "host"),
    [(lightning.RULES, Lightning), (jackpot.RULES, Jackpot), (relic.RULES, Horseshoe)],
)
def test_the_host_keeps_every_invariant(rules, host):
    assert check_rules(rules, host=host, transitions=60, rounds=5) >= 60
