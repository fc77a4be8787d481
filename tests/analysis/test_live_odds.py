"""Odds in mid-round, where they can be counted by hand or by playing the dealer out."""

from collections import Counter
from functools import partial

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Action,
    Bet,
    IllegalAction,
    Shoe,
    deal,
    new_table,
    play,
    view_of,
)
from cardrules.analysis import action_values, dealer_odds
from cardrules.presets import CASINO, PRESETS, SNACKJACK
from tests.analysis.search import Search, World

ONE_DECK = evolve(CASINO, decks=1)


def dealt(rules, cards, bets=10, **options):
    return deal(new_table(rules, shoe=Shoe.stacked(cards), **options), bets)


def seen(table):
    return view_of(table, table.turn.player)


def test_insurance_counts_the_tens_that_are_left():
    values = action_values(seen(dealt(ONE_DECK, "KS AH 5D 9C")))
    assert values == pytest.approx({Action.INSURE: (2 * 15 - 34) / 49 / 2, Action.DECLINE: 0})


def test_insurance_is_for_what_the_player_can_afford():
    table = dealt(ONE_DECK, "KS AH 5D 9C", bankrolls={"player": 12})
    assert action_values(seen(table))[Action.INSURE] == pytest.approx((2 * 15 - 34) / 49 / 5)


def test_other_boxes_and_earlier_rounds_count_as_seen():
    table = play(dealt(ONE_DECK, "KS KH QS QH 2S JS AH 3S JH 9C"), "stand")
    table = deal(table, [Bet("ann", 10), Bet("bob", 10)])
    assert action_values(seen(table))[Action.INSURE] == pytest.approx((2 * 10 - 33) / 43 / 2)


def test_face_down_cards_count_as_unseen():
    rules = evolve(BLACKJACK, face_down=True)
    bets = [Bet("ann", 10), Bet("bob", 10)]
    fives, tens = (
        action_values(seen(dealt(rules, cards, bets)))
        for cards in ("KS 5S 9H 6S 5H 2C", "KS QS 9H 6S QH 8C")
    )
    assert fives == tens


def test_a_second_split_has_the_room_that_is_left():
    second = play(play(dealt(evolve(ONE_DECK, max_hands=3), "8S 6H 8D 9C KS 8H"), "split"), "stand")
    bets = [Bet("ann", 10), Bet("bob", 10)]
    first = play(dealt(evolve(ONE_DECK, max_hands=2), "8S 8D 6H KS 8H 9C", bets), "stand")
    expected = action_values(seen(first))[Action.SPLIT]
    assert action_values(seen(second))[Action.SPLIT] == pytest.approx(expected)


def test_a_failed_peek_rules_out_the_natural():
    table = dealt(ONE_DECK, "KS AH 5D 9C")
    before, after = dealer_odds(seen(table)), dealer_odds(seen(play(table, "decline")))
    assert before.pop("natural") == pytest.approx(15 / 49)
    assert after == pytest.approx({end: chance * 49 / 34 for end, chance in before.items()})


@pytest.mark.parametrize("up_cards", [0, 1])
def test_dealer_odds_are_how_the_engine_ends(up_cards):
    rules = evolve(SNACKJACK, decks=2, dealer_up_cards=up_cards)
    search, empty = Search(rules), new_table(rules, shoe=Shoe.stacked([]))
    start = World(1.0, empty, Counter(view_of(empty).unseen))

    def faces(table):
        cards = table.boxes[0].hands[0].cards + table.dealer.cards[:up_cards]
        return "".join(card.rank for card in cards)

    worlds = [
        world
        for world in search.after(start, partial(deal, bets=1))
        if world.table.turn and faces(world.table) == "23" + "3" * up_cards
    ]
    odds = Counter()
    for world in worlds:
        for chance, table, _ in search.after(world, partial(play, action="stand")):
            ending = "bust" if table.dealer.bust else table.dealer.total
            odds[ending] += chance / sum(world.chance for world in worlds)
    assert dealer_odds(view_of(worlds[0].table, "player")) == pytest.approx(dict(odds))


def test_dealer_odds_name_the_classes():
    odds = dealer_odds(seen(dealt(PONTOON, "KS 9H 6D 9C")))
    assert set(odds) == {17, 18, 19, 20, 21, "bust", PONTOON.ranking[1].name}


def test_only_the_player_in_turn_gets_values_but_anyone_gets_odds():
    table = dealt(BLACKJACK, "KS 9H 6D 9C")
    assert action_values(view_of(table)) == {}
    assert dealer_odds(view_of(table)) == dealer_odds(seen(table))


def test_between_rounds():
    view = view_of(new_table(BLACKJACK, seed=1), "player")
    assert action_values(view) == {}
    with pytest.raises(IllegalAction, match="deal first"):
        dealer_odds(view)


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", PRESETS)
def test_every_turn_of_a_busy_table_has_odds(name):
    rules, table = PRESETS[name], new_table(PRESETS[name], seed=name)
    behind = {"cat": 4} if rules.max_back_bets else {}
    bets = [Bet("ann", 10, behind=behind)] + [Bet("bob", 6)] * (rules is not SNACKJACK)
    for _ in range(6):
        table = deal(table, bets)
        while table.turn:
            view = seen(table)
            values = action_values(view)
            assert tuple(values) == view.legal_actions
            most = 8 * (1 + rules.max_raise) * (rules.max_double_bets or 1)
            assert all(-most / 2 <= value <= most for value in values.values())
            assert sum(dealer_odds(view).values()) == pytest.approx(1)
            table = play(table, max(values, key=values.get))
