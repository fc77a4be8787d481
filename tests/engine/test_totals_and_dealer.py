"""Whole kinds of fault: every ordering of aces, and every point at which the dealer stops."""

from itertools import product

import pytest
from attrs import evolve

from cardrules import PONTOON, ShoeExhausted, play
from cardrules.presets import SNACKJACK
from tests.engine.helpers import blackjack, position, spades

VALUES = {"A": (1, 11), **{r: (int(r),) for r in "23456789"}, **dict.fromkeys("TJQK", (10,))}


def best_total(ranks, target=21, values=VALUES):
    """(total, soft), by trying every way to count the cards."""
    totals = {sum(choice) for choice in product(*(values[rank] for rank in ranks))}
    best = max((total for total in totals if total <= target), default=min(totals))
    return best, best > min(totals)


def test_totals_for_every_ordering_of_up_to_five_cards():
    rules = blackjack(auto_stand="never", ranking=())
    for ranks in product("A259K", repeat=5):
        table = position(rules, spades([ranks[0], "T", ranks[1], "9", *ranks[2:]]))
        for count in range(2, 6):
            hand = table.boxes[0].hands[0]
            assert (hand.total, hand.soft) == best_total(ranks[:count]), ranks
            assert hand.bust == (hand.total > 21) == (table.turn is None)
            if hand.bust or count == 5:
                break
            table = play(table, "hit")


@pytest.mark.parametrize("first, second", list(product(VALUES, repeat=2)))
def test_every_two_card_total(first, second):
    hand = position(blackjack(), spades([first, "T", second, "9"])).boxes[0].hands[0]
    assert (hand.total, hand.soft) == best_total(first + second)


def test_two_aces_can_both_count_high_under_a_higher_target():
    rules = blackjack(target=31, dealer_stands_on=27, ranking=(), auto_stand="never")
    for ranks in product("A9K", repeat=3):
        table = position(rules, spades([ranks[0], "T", ranks[1], "9", ranks[2]]), "hit")
        hand = table.boxes[0].hands[0]
        assert (hand.total, hand.soft) == best_total(ranks, target=31)


@pytest.mark.parametrize(
    "rules, ranks",
    [
        (blackjack(), "A23456789T"),
        (blackjack(dealer_hits_soft_17=True), "A23456789T"),
        (blackjack(dealer_stands_on=15, dealer_hits_soft_17=True), "A23456789T"),
        (blackjack(hole_card="none"), "A23456789T"),
        (evolve(PONTOON, min_stand_total=0), "A23456789T"),
        (SNACKJACK, "A23"),
    ],
)
def test_the_dealer_stops_exactly_where_told(rules, ranks):
    values = VALUES | {"A": (1, rules.points["A"][1])}
    waiting, seen, stops = ["".join(two) for two in product(ranks, repeat=2)], set(), 0
    while waiting:
        dealer = waiting.pop()
        total, soft = best_total(dealer, rules.target, values)
        if (total, soft, len(dealer)) in seen or (total == rules.target and len(dealer) == 2):
            continue
        seen.add((total, soft, len(dealer)))
        hits_soft = total == rules.dealer_stands_on and soft and rules.dealer_hits_soft_17
        has_trick = len(dealer) == 5 and len(rules.ranking) == 2
        cards = spades(f"2{dealer[0]}3{dealer[1:]}")
        if (total < rules.dealer_stands_on or hits_soft) and not has_trick:
            with pytest.raises(ShoeExhausted):
                position(rules, cards, "stand")
            waiting += [dealer + rank for rank in ranks]
        else:
            table = position(rules, cards + " 2H 2H", "stand")
            assert (table.dealer.total, table.shoe.remaining) == (total, 2), dealer
            stops += 1
    assert stops >= 4
