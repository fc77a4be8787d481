"""A host's payments and inserted cards, and ``react``."""

from fractions import Fraction
from itertools import repeat

import pytest

from cardrules import (
    BLACKJACK,
    Bet,
    Card,
    IllegalAction,
    InvalidBet,
    Reason,
    Record,
    Shoe,
    Table,
    View,
    apply,
    buy_in,
    cash_out,
    change_rules,
    deal,
    dumps,
    explain,
    fair,
    leave,
    legal_actions,
    loads,
    narrate,
    new_table,
    play,
    react,
    record_of,
    replay,
    sample_table,
    view_of,
)
from cardrules.effects import DealerCard, HandCard, Insert, Pay, ShoeCard
from cardrules.events import CardInserted, CashedOut, RoundStarted, Shuffled, WagerSettled
from cardrules.presets import SWITCH
from cardrules.testing import check_transition
from tests.engine.helpers import blackjack, position, refused, spades


class Fee:
    """Takes a tenth of each bet, and counts what it has taken once that is settled."""

    def __init__(self):
        self.heard, self.meter = [], 0

    def on_event(self, event, table):
        self.heard.append(event)
        if isinstance(event, RoundStarted):
            for box in table.boxes:
                yield Pay(box.owner, Fraction(-1, 10) * box.bet.amount, "fee")
        elif isinstance(event, WagerSettled) and event.result.wager == "fee":
            self.meter -= event.result.net


class OnWin:
    def __init__(self, amount):
        self.amount = amount

    def on_event(self, event, table):
        if (
            isinstance(event, WagerSettled)
            and event.result.wager == "main"
            and event.result.net > 0
        ):
            return [Pay(event.result.player, self.amount, "prize")]
        return []


def banked(cards, rules=BLACKJACK, **bankrolls):
    table = new_table(rules, shoe=Shoe.stacked(spades(cards)), bankrolls=bankrolls, banker="bo")
    return deal(table, {"ann": 10})


def test_a_payment_is_a_result_with_no_stake_and_everyone_is_told():
    table = apply(
        position(BLACKJACK, spades("T9T9"), bankrolls={"ann": 100}), Pay("ann", "-2.50", "rake")
    )
    [result] = view_of(table).results
    assert (result.wager, result.stake, result.net, result.reason) == (
        "rake",
        0,
        -2.5,
        Reason.PAYMENT,
    )
    assert table.bankrolls == {"ann": 87.5}
    assert narrate(view_of(table, "ann")) == ("You pay 2.50 for rake.",)
    assert explain(view_of(table), result) == "The dealer collects rake by a house rule."
    assert play(table, "stand").bankrolls == {"ann": 107.5}


def test_last_events_are_the_calls_and_then_the_hosts_and_nothing_is_heard_twice():
    dealt, fee = position(BLACKJACK, spades("T9T9")), Fee()
    table = react(fee, dealt)
    assert table.last_events == (*dealt.last_events, WagerSettled(table.results[0]))
    assert view_of(table, "ann").last_events == table.last_events
    assert react(fee, table) is table
    stood = react(fee, play(table, "stand"))
    assert tuple(fee.heard) == stood.events
    assert stood.last_events == play(table, "stand").last_events


def test_a_save_and_a_sample_remember_what_was_heard():
    dealt = deal(new_table(BLACKJACK, seed=1), {"ann": 10})
    table = react(Fee(), dealt)
    for copy in (
        loads(dumps(table), Table),
        sample_table(loads(dumps(view_of(table)), View), seed=1),
    ):
        assert react(Fee(), copy).bankrolls == {"ann": -11}
        assert copy.last_events == table.last_events
    assert react(Fee(), loads(dumps(dealt), Table)) == table


def test_two_hosts_each_hear_everything():
    table = react(OnWin(100), react(Fee(), position(BLACKJACK, spades("A9K9"))))
    assert [(each.wager, each.net) for each in table.results] == [
        ("main", 15),
        ("fee", -1),
        ("prize", 100),
    ]


def test_a_payment_after_the_round_is_in_its_record_and_leaves_the_shuffle_verifiable():
    secret, seeds = "a server seed of well over sixteen bytes", ["x"]
    table = deal(new_table(BLACKJACK, seed=fair.combine(secret, seeds)), {"ann": 10})
    while table.turn:
        table = play(
            table, legal_actions(table)[-1] if "stand" not in legal_actions(table) else "stand"
        )
    paid = apply(table, Pay("ann", 1000, "jackpot"))
    assert paid.shoe == table.shoe
    record = loads(dumps(record_of(paid)), Record)
    *_, last = replay(record)
    assert (record.results[-1].net, last.bankrolls) == (1000, paid.bankrolls)
    assert (
        fair.verify(
            [record], commitment=fair.commitment(secret), server_seed=secret, client_seeds=seeds
        )
        == 1
    )


def test_a_record_holds_the_buy_in_from_which_a_late_payment_was_made():
    table = position(BLACKJACK, spades("T979"), "stand", bankrolls={"ann": 10})
    table = apply(buy_in(table, "ann", 5), Pay("ann", -5, "fee"))
    *_, last = replay(loads(dumps(record_of(table)), Record))
    assert last.bankrolls == {"ann": 0}


def test_the_rounds_own_banker_pays_and_a_leaver_is_cashed_out_again():
    table = banked("T9T9", blackjack(bank_passes="in_turn"), bo=100, cy=100, ann=10)
    table = react(OnWin(7), leave(table, "ann"))
    assert (table.banker, table.bankrolls) == ("cy", {"bo": 83, "cy": 100})
    assert [each for each in table.last_events if isinstance(each, CashedOut)] == [
        CashedOut("ann", 20),
        CashedOut("ann", 7),
    ]
    assert loads(dumps(table), Table) == table
    assert [*replay(record_of(table))][-1].results == table.results


def test_one_who_has_left_pays_only_out_of_what_they_took():
    table = cash_out(cash_out(play(banked("T9T9", bo=15, ann=10), "stand"), "ann"), "bo")
    assert apply(table, Pay("ann", -20, "rake")).last_events[1:] == (
        CashedOut("ann", -20),
        CashedOut("bo", 20),
    )
    with refused(InvalidBet, "insufficient_funds"):
        apply(apply(table, Pay("ann", -20, "rake")), Pay("ann", -1, "rake"))
    with refused(InvalidBet, "bank_too_small"):
        apply(table, Pay("ann", 6, "prize"))


def test_a_fee_that_cannot_be_paid_raises_before_the_meter_moves():
    bankrolls, fee = {"ann": 11, "bob": 10}, Fee()
    dealt = position(BLACKJACK, spades("TT9TT9"), bets={"ann": 10, "bob": 10}, bankrolls=bankrolls)
    with refused(InvalidBet, "insufficient_funds", "'bob' cannot pay 1 for 'fee'"):
        react(fee, dealt)
    assert (fee.meter, dealt.bankrolls) == (0, {"ann": 1, "bob": 0})


def test_a_payment_may_not_take_the_cover_of_an_open_wager():
    table = banked("T9T9", blackjack(natural_collects=2), ann=23, bo=20)
    # Ann's 10 can lose 10 more, and can win 15 from the bank.
    assert apply(table, Pay("ann", -3, "fee")).bankrolls == {"ann": 10, "bo": 23}
    assert apply(table, Pay("ann", 5, "gift")).bankrolls == {"ann": 18, "bo": 15}
    with refused(InvalidBet, "insufficient_funds"):
        apply(table, Pay("ann", "-3.01", "fee"))
    with refused(InvalidBet, "bank_too_small"):
        apply(table, Pay("ann", "5.01", "gift"))


def test_a_payment_changes_what_the_turn_can_afford():
    table = position(BLACKJACK, spades("5969"), bankrolls={"ann": 20})
    poorer = apply(table, Pay("ann", -1, "fee"))
    assert ("double" in legal_actions(table), "double" in legal_actions(poorer)) == (True, False)
    assert "double" in legal_actions(apply(poorer, Pay("ann", 1, "refund")))


@pytest.mark.parametrize(
    ("changes", "action"), [({"max_raise": 1}, "accept"), ({"insurance": True}, "insure")]
)
def test_an_offer_that_a_fee_put_out_of_reach_is_refused_for_want_of_funds(changes, action):
    table = position(blackjack(**changes), spades("5A69"), bankrolls={"ann": 12})
    poorer = apply(table, Pay("ann", -2, "fee"))
    assert action in legal_actions(table) and legal_actions(poorer) == ("decline",)
    with pytest.raises(IllegalAction, match="with 0 left") as refused:
        play(poorer, action)
    assert refused.value.code == "insufficient_funds"
    check_transition(table, poorer)


def test_a_payment_rounds_down_to_the_rounds_own_chip():
    table = change_rules(position(blackjack(chip=5), spades("T9T9"), "stand"), BLACKJACK)
    assert [apply(table, Pay("ann", n, "x")).results[-1].net for n in (9, 4, -1)] == [5, 0, -5]


@pytest.mark.parametrize(
    ("pay", "error", "code"),
    [
        (Pay("bob", 1, "x"), InvalidBet, "unknown_player"),
        (Pay("ann", 0.1, "x"), InvalidBet, "invalid_amount"),
        (Pay("ann", 1, ""), IllegalAction, "invalid_effect"),
        (Pay("ann", 1, "main"), IllegalAction, "invalid_effect"),
        (Pay("ann", 1, "buster"), IllegalAction, "invalid_effect"),
    ],
)
def test_a_bad_payment_is_refused(pay, error, code):
    table = position(
        blackjack(side_bets=["buster"]), spades("T9T9"), bankrolls={"ann": 10, "bob": 10}
    )
    with refused(error, code):
        apply(table, pay)


def test_a_payment_needs_a_round_and_can_go_to_a_back_bettor():
    with refused(IllegalAction, "no_round"):
        apply(new_table(BLACKJACK), Pay("ann", 1, "x"))
    bets = [Bet("ann", 10), Bet("bob", 10, behind={"cy": 5})]
    table = position(blackjack(max_back_bets=1), spades("TT9TT9"), bets=bets)
    assert apply(table, Pay("cy", 1, "x")).results[0].box == 1


def host_that(on_event):
    return type("Mine", (), {"on_event": on_event})()


async def asynchronous(self, event, table):
    return []


@pytest.mark.parametrize(
    ("host", "code", "saying"),
    [
        (
            host_that(lambda *_: 1 / 0),
            "host_failed",
            "Mine.on_event.*RoundStarted.*ZeroDivisionError",
        ),
        (host_that(lambda *_: (1 / 0 for _ in "x")), "host_failed", "ZeroDivisionError"),
        (host_that(lambda *_: None), "invalid_host", "gave None"),
        (host_that(lambda *_: Pay("ann", 1, "x")), "invalid_host", "return a list"),
        (host_that(lambda *_: ["hit"]), "invalid_host", "gave 'hit'"),
        (host_that(asynchronous), "invalid_host", "is async"),
        (Fee, "invalid_host", "not its class"),
        (host_that(lambda *_: repeat(Pay("ann", 1, "x"))), "host_never_stops", "10,000 effects"),
        (host_that(lambda *_: [Pay("ann", 1, "x")]), "host_never_stops", "its own effects"),
    ],
)
def test_a_broken_host_gets_an_error_that_says_so(host, code, saying):
    table = position(BLACKJACK, spades("T9T9"))
    before = dumps(table)
    with refused(IllegalAction, code, saying):
        react(host, table)
    assert dumps(table) == before


def cards(text):
    return tuple(None if name == "??" else Card(name) for name in text.split())


@pytest.mark.parametrize(("index", "hand"), [(0, "5H TS 6S"), (1, "TS 5H 6S"), (2, "TS 6S 5H")])
def test_an_inserted_card_counts_and_takes_nothing_from_the_shoe(index, hand):
    before = position(blackjack(auto_stand="never"), spades("T9692"))
    table = apply(before, Insert(HandCard(0, 0, index), "5H"))
    assert table.last_events[0] == CardInserted(HandCard(0, 0, index))
    assert (view_of(table).hand.cards, table.turn.hand.total) == (cards(hand), 21)
    assert (table.shoe.remaining, view_of(table).unseen) == (1, view_of(before).unseen)
    assert narrate(view_of(table))[1].endswith("is the five of hearts, making 21.")


def test_an_inserted_card_can_bust_the_hand():
    table = apply(position(BLACKJACK, spades("T969")), Insert(HandCard(0, 0, 2), "KH"))
    assert (table.turn, table.results[0].reason) == (None, "bust")


@pytest.mark.parametrize(("index", "seen"), [(0, "2H 9S ??"), (1, "9S ?? ??"), (2, "9S ?? ??")])
def test_a_card_inserted_for_the_dealer_lies_like_its_neighbour(index, seen):
    table = apply(position(BLACKJACK, spades("T969")), Insert(DealerCard(index), "2H"))
    assert view_of(table, "ann").dealer.cards == cards(seen)
    assert "2H" not in dumps(view_of(table, "ann")).replace('"2H":6', "") or index == 0
    assert play(table, "stand").dealer.total == 20


def test_a_card_inserted_in_a_face_down_hand_is_seen_by_its_owner_alone():
    table = position(blackjack(face_down=True), spades("5T96T9"), bets={"ann": 10, "bob": 10})
    table = apply(table, Insert(HandCard(0, 0, 2), "2H"))
    assert view_of(table, "ann").hand.cards == cards("5S 6S 2H")
    assert view_of(table, "bob").hand.cards == cards("?? ?? ??")


def test_a_card_inserted_in_the_shoe_is_dealt_in_its_turn():
    table = apply(position(BLACKJACK, spades("29293")), Insert(ShoeCard(1), "4H"))
    assert table.shoe.remaining == 2
    assert play(play(table, "hit"), "hit").turn.hand.cards == cards("2S 2S 3S 4H")


@pytest.mark.parametrize("burn", [0, 2])
def test_a_card_inserted_on_top_of_a_new_shoe_does_not_shuffle_it_twice(burn):
    table = apply(new_table(BLACKJACK, seed=165), Insert(ShoeCard(0), "JH"))
    table = apply(table, Insert(ShoeCard(0), "2H"))
    table = deal(change_rules(table, blackjack(burn_cards=burn), keep_shoe=True), 1)
    assert Shuffled not in map(type, table.events)
    assert (table.boxes[0].hands[0].cards[0], table.dealer.cards[0]) == cards("2H JH")
    assert loads(dumps(table), Table) == table
    assert sample_table(view_of(table), seed=1).events[:3] == table.events[:3]


def test_a_switch_keeps_an_inserted_card():
    table = apply(position(SWITCH, spades("T57 368")), Insert(HandCard(0, 0, 2), "2H"))
    assert play(table, "switch").boxes[0].hands[0].cards == cards("TS 6S 2H")


@pytest.mark.parametrize(
    "place", [HandCard(0, 0, 3), HandCard(0, 1, 0), DealerCard(3), ShoeCard(2)]
)
def test_a_card_cannot_be_inserted_beyond_the_end(place):
    with refused(IllegalAction, "no_such_place"):
        apply(position(BLACKJACK, spades("T9692")), Insert(place, "2H"))
