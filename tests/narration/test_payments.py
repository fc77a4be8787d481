"""A host's payments and inserted cards, and side bets that do not win, in words."""

import pytest

from cardrules import (
    BLACKJACK,
    Bet,
    PayLine,
    SideBet,
    apply,
    buy_in,
    cash_out,
    explain,
    narrate,
    pass_bank,
    view_of,
)
from cardrules.effects import DealerCard, HandCard, Insert, Pay
from tests.engine.helpers import blackjack, position, spades


def test_a_payments_name_is_worded_like_a_side_bets():
    view = view_of(apply(position(BLACKJACK, spades("T9T9")), Pay("ann", 5, "happy_hour")), "ann")
    assert narrate(view) == ("You get 5 for happy hour.",)
    assert explain(view, view.results[0]) == "The dealer pays happy hour by a house rule."


def test_one_who_is_paid_after_leaving_does_not_leave_twice():
    table = position(BLACKJACK, spades("T9T9"), "stand", bankrolls={"ann": 10})
    table = cash_out(apply(table, Pay("ann", 1, "prize")), "ann")
    assert narrate(view_of(table)) == ("ann leaves the table with 21.",)
    assert [narrate(view_of(apply(table, Pay("ann", n, "late"))))[1] for n in (7, -2)] == [
        "ann takes 7 more away from the table.",
        "ann takes 2 less away from the table.",
    ]
    again = cash_out(buy_in(table, "ann", 5), "ann")
    assert narrate(view_of(again)) == ("ann leaves the table with 5.",)


def test_one_who_comes_back_to_take_the_bank_can_leave_again():
    table = cash_out(position(BLACKJACK, spades("T9T9"), "stand"), "ann")
    table = cash_out(pass_bank(table, "ann"), "ann")
    assert "ann leaves the table with 0." in narrate(view_of(table))


def test_an_inserted_card_is_named_only_if_it_lies_face_up():
    table = position(BLACKJACK, spades("T969"))
    assert narrate(view_of(apply(table, Insert(HandCard(0, 0, 2), "2H")), "ann")) == (
        "A new card becomes your third card.",
        "Your third card is the two of hearts, making 18.",
    )
    hidden = view_of(apply(table, Insert(DealerCard(2), "2H")), "ann")
    assert narrate(hidden) == ("A new card becomes the dealer's third card.",)


@pytest.mark.parametrize(
    ("pays", "stake", "told"),
    [
        ("push", 4, "You get 4 back on high: near is a push."),
        ("-1:2", 4, "You lose 2 on high: near loses 1/2 of the stake."),
        (
            "-1:2",
            3,
            "You lose 2 on high: near loses 1/2 of the stake; "
            "the loss is rounded up to whole chips.",
        ),
    ],
)
def test_a_side_bet_that_pushes_or_loses_a_part(pays, stake, told):
    lines = [PayLine(name="twenty", total=20, pays=4), PayLine(name="near", total=19, pays=pays)]
    rules = blackjack(side_bets=[SideBet(name="high", lines=lines)], chip=1)
    table = position(rules, spades("T799"), bets=[Bet("ann", 10, side={"high": stake})])
    assert told in narrate(view_of(table, "ann"))
