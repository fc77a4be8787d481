"""What each player may know, and tables made up from that."""

import pickle
import random
from collections import Counter
from typing import get_args

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    Card,
    IllegalAction,
    InvalidRecord,
    InvalidRules,
    Shoe,
    buy_in,
    cash_out,
    change_rules,
    deal,
    events,
    new_table,
    play,
    sample_table,
    stack,
    view_of,
)
from cardrules._engine.views import secrecy
from cardrules._shoe.shuffle import key_from
from cardrules.events import CardsLookedAt, CardsTurnedOver, DiscardsReshuffled, RoundEnded
from cardrules.presets import CASINO, HAND_HELD, PRESETS, SNACKJACK
from tests.engine.helpers import blackjack, play_at_random, position, refused, spades

TWO = {"ann": 10, "bob": 10}


def hidden_boxes(table, player):
    return [None in box.hands[0].cards for box in view_of(table, player).boxes]


def test_the_hole_card_changes_no_view_and_no_printing():
    one, other = (position(CASINO, f"TS 9D 6H {hole}") for hole in ("2C", "AD"))
    for player in ("ann", "stranger", None):
        assert pickle.dumps(view_of(one, player)) == pickle.dumps(view_of(other, player))
    assert (str(one), repr(one), repr(one.shoe)) == (str(other), repr(other), repr(other.shoe))
    assert one != other
    view = view_of(one, "ann")
    assert (view.dealer.cards, view.dealer.total) == ((Card.parse("9D"), None), 9)
    assert sum(view.unseen.values()) == 312 - 3


def test_a_view_holds_no_key():
    table = deal(new_table(CASINO, seed=1), 10)
    assert key_from(1) in pickle.dumps(table)
    assert key_from(1) not in pickle.dumps(view_of(table, "player"))


def test_only_the_player_in_turn_sees_the_legal_actions():
    table = position(CASINO, spades("559668"), bets=TWO)
    assert view_of(table, "ann").legal_actions == ("hit", "stand", "double", "surrender")
    assert view_of(table, "bob").legal_actions == view_of(table).legal_actions == ()
    assert view_of(table, "bob").hand == table.turn.hand


def test_there_is_no_hand_between_rounds():
    with refused(IllegalAction, "no_round"):
        _ = view_of(new_table(CASINO)).hand


def test_face_down_cards_are_hidden_from_the_others_and_later_cards_are_not():
    table = position(HAND_HELD, "2S 5H 9D 3S 6H 8C AS", "hit", bets=TWO)
    assert (hidden_boxes(table, "ann"), hidden_boxes(table, "bob")) == (
        [False, True],
        [True, False],
    )
    seen = view_of(table, "bob")
    assert (seen.hand.cards, seen.hand.total) == ((None, None, Card.parse("AS")), 11)
    assert CardsLookedAt("ann", 0, (None, None)) in seen.events
    other = position(HAND_HELD, "4D 5H 9D 4C 6H 8C AS", "hit", bets=TWO)
    assert view_of(other, "bob") == seen
    assert view_of(other, "ann") != view_of(table, "ann")


@pytest.mark.parametrize(
    "action, card, shown",
    [
        ("stand", "2", False),
        ("hit", "2", False),
        ("hit", "K", True),
        ("double", "2", True),
        ("split", "2", True),
        ("surrender", "2", True),
    ],
)
def test_what_turns_a_face_down_hand_over(action, card, shown):
    table = position(HAND_HELD, spades("859868" + card), action, bets=TWO)
    assert hidden_boxes(table, None) == [not shown, True]


def test_a_later_box_is_seen_in_its_turn_or_for_insurance():
    bets = [Bet("ann", 10), Bet("ann", 10)]
    table = position(HAND_HELD, spades("T59T68"), bets=bets)
    assert hidden_boxes(table, "ann") == [False, True]
    assert hidden_boxes(play(table, "stand"), "ann") == [False, False]
    assert hidden_boxes(play(play(table, "stand"), "stand"), None) == [False, False]
    assert hidden_boxes(position(HAND_HELD, spades("T5AT68"), bets=bets), "ann") == [False, False]


def test_a_face_down_natural_is_paid_when_its_turn_comes():
    table = position(HAND_HELD, spades("TA59 TK68"), bets=TWO | {"cat": 10})
    assert table.results == ()
    table = play(table, "stand")
    assert [(result.player, result.net) for result in table.results] == [("bob", 15)]
    assert hidden_boxes(table, None) == [True, False, True]


AWKWARD = {
    "refills": evolve(HAND_HELD, decks=1, ranks={"A": 4, "2": 4, "5": 4, "K": 6}, penetration=1),
    "voids": evolve(SNACKJACK, penetration=1, burn_cards=1, face_down=True),
    "infinite": evolve(HAND_HELD, decks=None, side_bets=["buster", "lucky_ladies"]),
    "early": evolve(CASINO, surrender="early", double_for_less=True),
}


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", [*PRESETS, *AWKWARD])
def test_a_sampled_table_gives_the_same_view_and_plays_on(name):
    rules, chance, met = {**PRESETS, **AWKWARD}[name], random.Random(name), set()
    side = {bet.name: 1 for bet in rules.side_bets}
    bets = [Bet("ann", 10, side=side), Bet("bob", "7.5", {"ann": 5} if rules.max_back_bets else {})]
    table = new_table(rules, seed=name, bankrolls={"ann": 1000, "bob": 1000})
    for seed in range(25):
        for table in play_at_random(deal(table, bets), chance):  # noqa: B020
            view = view_of(table, chance.choice(["ann", "bob", None]))
            sample = sample_table(view, seed=seed)
            assert view_of(sample, view.player) == view
            assert sample.shoe.remaining == table.shoe.remaining
            *_, finished = play_at_random(sample, chance)
            assert deal(finished, bets).step == finished.step + 1
        met.update(table.events)
    assert name != "refills" or DiscardsReshuffled() in met
    assert name != "voids" or RoundEnded(void=True) in met


def test_sampling_between_rounds_and_from_stacked_shoes():
    tables = [
        new_table(evolve(CASINO, decks=1), shoe=Shoe.stacked(spades("AAA5" * 3)), bankrolls={})
    ]
    for call in (
        lambda table: buy_in(table, "ann", 100),
        lambda table: deal(table, 10),
        lambda table: play(table, "decline"),
        lambda table: stack(table, spades("TTTT")),
        lambda table: play(table, "surrender"),
        lambda table: deal(table, 10),
        lambda table: play(play(table, "decline"), "surrender"),
        lambda table: change_rules(table, PONTOON),
        lambda table: cash_out(table, "ann"),
    ):
        tables.append(call(tables[-1]))
    for table in tables:
        assert view_of(sample_table(view_of(table), seed=1)) == view_of(table)


def test_a_sampled_hole_card_is_any_unseen_one_that_the_peek_allows():
    view = view_of(position(blackjack(decks=1), "5S AD 5H 8C"))
    holes = Counter(sample_table(view, seed=seed).dealer.cards[1].rank for seed in range(1650))
    assert holes.keys() == set("A23456789")
    # 33 cards remain, so each is expected 50 times.
    assert all(abs(holes[r] - 50 * n) < 50 for r, n in {"A": 3, "5": 2, "8": 4, "9": 4}.items())
    assert sample_table(view, seed=1) == sample_table(view, seed=1)


def test_a_sampled_face_down_hand_could_have_been_played_as_it_was():
    table = position(HAND_HELD, spades("259 268 T7"), "hit hit stand", bets=TWO)
    samples = [sample_table(view_of(table, "bob"), seed=seed) for seed in range(30)]
    assert {sample.boxes[0].hands[0].total for sample in samples} <= {19, 20, 21}


def test_cards_are_looked_at_once_and_only_the_hidden_two_are_turned_over():
    table = position(HAND_HELD, "TS 9D 2H 8C 2S KS", "hit hit")
    hidden = Card.parse("TS"), Card.parse("2H")
    assert [e for e in table.events if isinstance(e, CardsLookedAt | CardsTurnedOver)] == [
        CardsLookedAt("ann", 0, hidden),
        CardsTurnedOver(0, hidden, indexes=(0, 1)),
    ]
    insured = position(CASINO, spades("TA68"), "decline")
    assert not any(isinstance(event, CardsLookedAt) for event in insured.events)


def test_a_hidden_hand_is_soft_or_bust_by_its_visible_cards_alone():
    hand = view_of(position(HAND_HELD, spades("A928 3"), "hit")).hand
    assert (hand.total, hand.soft, hand.bust) == (3, False, False)


def test_a_view_has_the_tables_last_events_and_funds_check():
    table = position(CASINO, spades("5968 2"), "hit", bankrolls={"ann": 50})
    view = view_of(table, "ann")
    assert (view.last_events, view.funds_checked) == (table.last_events, True)
    assert len(view.last_events) == 2


def test_tables_and_views_differ_by_their_money_their_story_and_their_type():
    rich, poor = (new_table(CASINO, seed=1, bankrolls={"ann": money}) for money in (20, 10))
    topped_up = buy_in(poor, "ann", 10)
    assert topped_up.bankrolls == rich.bankrolls
    tables = [rich, poor, topped_up]
    values = [*tables, *map(view_of, tables), None]
    assert [values.count(value) for value in values] == [1] * 7
    assert len(set(map(hash, values))) == 7


def test_the_old_round_stays_out_of_a_new_shoe_through_later_calls():
    table = change_rules(position(CASINO, spades("TT98"), "stand", bankrolls={"ann": 10}), PONTOON)
    assert sum(view_of(buy_in(table, "bob", 10)).unseen.values()) == 312


def test_sampling_needs_a_seed_and_obeys_it():
    view = view_of(position(CASINO, spades("5968")))
    with refused(InvalidRules, "invalid_seed"):
        sample_table(view, seed=None)
    assert sample_table(view, seed=1).shoe == sample_table(view, seed=1).shoe
    assert sample_table(view, seed=1).shoe != sample_table(view, seed=2).shoe


def test_a_view_that_no_round_could_give_cannot_be_sampled():
    view = view_of(position(CASINO, spades("5968 2"), "hit", bankrolls={"ann": 50}))
    with refused(InvalidRecord, "impossible_view"):
        sample_table(evolve(view, rules=evolve(CASINO, min_bet=20)), seed=1)


def test_a_sample_of_an_unopened_shoe_starts_with_a_shuffle():
    sample = sample_table(view_of(new_table(CASINO)), seed=1)
    assert (sample.shoe.remaining, sample.shoe.shuffle_due) == (312, True)


def test_a_sample_of_a_stacked_round_burns_nothing():
    sample = sample_table(view_of(position(CASINO, "5S 9S 6S 8S")), seed=1)
    assert sample.shoe.remaining == 312 - 4
    *_, finished = play_at_random(sample, random.Random(1))
    following = deal(finished, 10)
    hidden = view_of(following).dealer.cards.count(None)
    assert sum(view_of(following).unseen.values()) == following.shoe.remaining + hidden


def test_a_sampled_shoe_holds_each_card_once():
    rules = evolve(HAND_HELD, decks=1, ranks="2 3 4 5 6 7 8 9", ranking=(), burn_cards=3)
    view = view_of(deal(new_table(rules, seed=1), 10))
    for seed in range(20):
        sample = sample_table(view, seed=seed)
        assert len({*sample.boxes[0].hands[0].cards, *sample.dealer.cards}) == 4
        assert sample.shoe.remaining == 8 - 3 - 4


def test_a_stacked_round_with_more_cards_than_the_shoe_can_be_sampled():
    table = position(evolve(SNACKJACK, face_down=True), spades("AAA AAA"), bets=TWO)
    table = play(stack(table, spades("AAA")), "hit")
    view = view_of(table, "ann")
    assert view_of(sample_table(view, seed=1), "ann").boxes == view.boxes


def test_a_face_down_hand_that_has_not_been_played_may_be_a_natural():
    rules = evolve(HAND_HELD, ranks={"A": 4, "K": 4, "5": 4})

    def totals(cards, box):
        view = view_of(position(rules, spades(cards), bets=TWO))
        return {sample_table(view, seed=seed).boxes[box].hands[0].total for seed in range(30)}

    assert 21 not in totals("555 555", box=0)
    assert 21 in totals("555 555", box=1)
    assert 21 in totals("55A 555", box=0)  # Insurance is asked of naturals too.


def test_a_sampled_infinite_deck_never_runs_short_of_a_card():
    rules = blackjack(decks=None, ranks="K", ranking=(), face_down=True)
    sample = sample_table(view_of(deal(new_table(rules, seed=1), 10)), seed=1)
    assert [result.reason for result in play(sample, "hit").results] == ["bust"]


def test_a_sample_taken_at_the_cut_card_is_reshuffled():
    table = play(deal(new_table(blackjack(ranks="K", ranking=()), seed=1), 10), "stand")
    assert sample_table(view_of(table), seed=1).shoe.shuffle_due


def test_a_hole_card_is_made_up_when_a_stacked_shoe_has_left_none_unseen():
    rules = blackjack(decks=1, ranks={"K": 4}, ranking=())
    table = position(rules, "KS KH KD KC KS KH KD KC", "stand")
    view = view_of(deal(table, 10))
    assert sum(view.unseen.values()) == 0
    assert sample_table(view, seed=1).dealer.total == 20


def test_a_view_whose_payments_do_not_fit_its_rules_cannot_be_sampled():
    view = view_of(position(blackjack(), spades("A9K8")))
    with refused(InvalidRecord, "impossible_view"):
        sample_table(evolve(view, rules=blackjack(natural_pays=2)), seed=1)


def test_every_kind_of_event_is_declared_public_or_private():
    kinds = set(get_args(events.Event))
    assert kinds <= secrecy.PUBLIC ^ secrecy.PRIVATE.keys()


def test_an_event_that_is_not_declared_is_in_no_view(monkeypatch):
    table = deal(new_table(BLACKJACK, shoe=Shoe.stacked("5S AH 6S 8H")), 10)
    assert events.DealerPeeked(False) in view_of(table).last_events
    monkeypatch.setattr(secrecy, "PUBLIC", secrecy.PUBLIC - {events.DealerPeeked})
    assert view_of(table).last_events == table.events[:-1]
