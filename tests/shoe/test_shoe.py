"""The cut card, burnt cards, a shoe that runs out, and stacked shoes."""

from itertools import pairwise

import pytest

from cardrules import (
    Bet,
    Card,
    IllegalAction,
    InvalidBet,
    InvalidCard,
    InvalidRules,
    Outcome,
    Reason,
    Shoe,
    ShoeExhausted,
    change_rules,
    deal,
    new_table,
    play,
    stack,
    view_of,
)
from cardrules.events import DiscardsReshuffled, RoundEnded, Shuffled
from cardrules.presets import CASINO, SNACKJACK, SPANISH_21
from tests.engine.helpers import blackjack, position, refused, spades

# Every round takes four cards if the player stands.
TENS = {"decks": 1, "ranks": {"K": 14}, "ranking": ()}


def stood_rounds(table, rounds):
    for _ in range(rounds):
        yield (table := play(deal(table, 10), "stand"))


@pytest.mark.parametrize(
    "penetration, burn, rounds_a_shoe", [(0, 0, 1), ("8/14", 0, 2), ("9/14", 0, 3), ("9/14", 1, 2)]
)
def test_the_cut_card(penetration, burn, rounds_a_shoe):
    rules = blackjack(**TENS, penetration=penetration, burn_cards=burn)
    tables = list(stood_rounds(new_table(rules, seed=1), 7))
    shuffled = [table.events[1] == Shuffled(burn) for table in tables]
    assert shuffled == [number % rounds_a_shoe == 0 for number in range(7)]
    assert [table.shoe.shuffle_due for table in tables[:-1]] == shuffled[1:]
    assert tables[0].shoe.remaining == 14 - burn - 4
    assert sum(view_of(tables[0]).unseen.values()) == 14 - 4


def test_an_empty_shoe_is_refilled_with_earlier_rounds_and_then_shuffled_whole():
    rules = blackjack(**TENS, penetration=1, burn_cards=1)
    *_, refilled, following = stood_rounds(new_table(rules, seed=1), 5)
    assert DiscardsReshuffled() in refilled.events
    assert refilled.shoe.remaining == 14 - 1 - 4
    assert sum(view_of(refilled).unseen.values()) == 14 - 4
    assert following.events[1] == Shuffled(1)


def test_without_discards_the_round_is_void_and_settled_wagers_stay_settled():
    rules = blackjack(**TENS, burn_cards=7)
    table = deal(new_table(rules, seed=1, bankrolls={"ann": 50, "bob": 50}), {"ann": 10, "bob": 20})
    table = play(play(table, "hit"), "double")
    assert [(r.outcome, r.stake) for r in table.results] == [(Outcome.LOSE, 10), (Outcome.VOID, 40)]
    assert (table.bankrolls, table.events[-1]) == ({"ann": 40, "bob": 50}, RoundEnded(void=True))
    assert deal(table, {"ann": 10}).turn


def test_a_shoe_too_small_for_the_boxes():
    table = new_table(SNACKJACK, seed=1)
    assert len(deal(table, dict.fromkeys("abc", 1)).boxes) == 3
    with refused(InvalidBet, "too_many_boxes", "play up to 3"):
        deal(table, dict.fromkeys("abcd", 1))


def test_a_stacked_shoe_can_be_fed_as_it_runs_out():
    table = new_table(CASINO, shoe=Shoe.stacked("TS 9D"))
    with refused(ShoeExhausted, "shoe_exhausted", "stack"):
        deal(table, 10)
    table = deal(stack(table, "2H 8C"), 10)
    with refused(ShoeExhausted, "shoe_exhausted"):
        play(table, "hit")
    fed = stack(table, [Card.parse("9S")])
    assert (fed.step, fed.turn, fed.events, fed.last_events) == (1, table.turn, table.events, ())
    assert play(fed, "hit").bankrolls == {"player": 10}


def test_only_a_stacked_shoe_can_be_stacked():
    with refused(IllegalAction, "shoe_not_stacked"):
        stack(new_table(CASINO), "AS")


def test_a_stacked_shoe_holds_no_rank_that_the_deck_lacks():
    for call in (
        lambda: new_table(SPANISH_21, shoe=Shoe.stacked("AS TS")),
        lambda: stack(new_table(SPANISH_21, shoe=Shoe.stacked()), "TS"),
        lambda: change_rules(new_table(CASINO, shoe=Shoe.stacked("TS")), SPANISH_21),
    ):
        with refused(InvalidCard, "rank_not_in_deck", "no 10"):
            call()


def test_unseen_counts_a_stacked_shoe_across_rounds_and_stops_at_zero():
    table = new_table(blackjack(decks=2), shoe=Shoe.stacked("KS QS KS 9S KS QH 8S 9S"))
    first, second = (view_of(table).unseen for table in stood_rounds(table, 2))
    counted = [Card.parse(card) for card in ("KS", "QS", "9S", "8S")]
    assert [first[card] for card in counted] == [0, 1, 1, 2]
    assert [second[card] for card in counted] == [0, 1, 0, 1]


def test_unseen_takes_another_suit_where_a_short_deck_lacks_one():
    unseen = view_of(position(SNACKJACK, "AD 3S AC 3H")).unseen
    assert sum(copies for card, copies in unseen.items() if card.rank == "A") == 0


def test_unseen_is_one_deck_for_an_infinite_one():
    table = position(blackjack(decks=None), spades("5968"))
    assert list(view_of(table).unseen.values()) == [1] * 52
    assert new_table(blackjack(decks=None)).shoe.remaining is None


def test_another_tables_shoe_deals_on_from_where_it_was():
    rules = blackjack(**TENS, penetration=1)
    for before, after in pairwise(stood_rounds(new_table(rules, seed=1), 6)):
        (copied,) = stood_rounds(new_table(rules, shoe=before.shoe), 1)
        assert copied.boxes == after.boxes
    with refused(InvalidRules, "invalid_shoe"):
        new_table(CASINO, shoe=before.shoe)


def test_a_void_round_returns_a_side_bet_that_is_still_open():
    rules = blackjack(**TENS, burn_cards=10, side_bets=["buster"])
    table = deal(new_table(rules, seed=1), [Bet("ann", 10, side={"buster": 3})])
    table = play(table, "hit")
    assert {(r.wager, r.reason) for r in table.results} == {
        ("buster", Reason.SHOE_EMPTY),
        ("main", Reason.SHOE_EMPTY),
    }
    assert table.bankrolls == {"ann": 0}


def test_burnt_cards_count_against_the_boxes():
    table = new_table(blackjack(**TENS, burn_cards=7), seed=1)
    with refused(InvalidBet, "too_many_boxes", "7 cards cannot deal 3 boxes: play up to 2 "):
        deal(table, dict.fromkeys("abc", 1))


def test_an_infinite_deck_burns_nothing_and_has_no_cut_card():
    rules = blackjack(decks=None, burn_cards=3, penetration=1)
    table = deal(new_table(rules, seed=1), 10)
    assert table.events[1] == Shuffled(0)
    assert table.boxes == deal(new_table(blackjack(decks=None), seed=1), 10).boxes


def test_a_shuffle_is_due_on_a_new_shoe_unless_it_is_stacked():
    assert new_table(CASINO).shoe.shuffle_due
    assert not new_table(CASINO, shoe=Shoe.stacked("AS")).shoe.shuffle_due
    assert not any(isinstance(event, Shuffled) for event in position(CASINO, spades("5968")).events)


def test_a_stacked_shoe_knows_its_size():
    assert Shoe.stacked("AS KH 9D").remaining == 3


def test_a_stacked_shoe_fills_up_to_its_limit_and_no_further(monkeypatch):
    monkeypatch.setattr("cardrules._engine.api.hosting.MAX_CARDS_GIVEN", 3)
    table = stack(new_table(CASINO, shoe=Shoe.stacked("AS AS")), "AS")
    with refused(InvalidCard, "too_many_cards", "deal some first"):
        stack(table, "AS")


def test_a_missing_suit_takes_no_other_rank_from_unseen():
    rules = blackjack(decks=1, ranks={"A": 4, "9": 4, "K": 1})
    unseen = view_of(position(rules, "KD 9S 9H 9D")).unseen
    assert [str(card) for card, copies in unseen.items() if not copies] == ["9S", "9H", "KS"]
