from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from attrs import evolve, fields_dict
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st

import cardrules
from cardrules import (
    BLACKJACK,
    PONTOON,
    InvalidRules,
    TableRules,
    deal,
    default_action,
    events,
    legal_actions,
    new_table,
    play,
)
from cardrules.presets import SNACKJACK
from cardrules.testing import actions, bets, table_rules, tables
from cardrules.testing._call import as_code


def examples_of(strategy, count):
    found = []

    @seed(0)
    @settings(max_examples=count, phases=[Phase.generate])
    @given(strategy)
    def collect(example):
        found.append(example)

    collect()
    return found


@pytest.fixture(scope="module")
def random_rules():
    return examples_of(table_rules(including="all"), 100)


def test_every_field_is_varied(random_rules):
    for name in fields_dict(TableRules):
        assert len({getattr(rules, name) for rules in random_rules}) > 1, name


def test_the_later_fields_are_varied_only_on_request():
    home_fields = """half_points ace_points two_aces_total cards_dealt max_raise max_double_bets
        double_after_hit face_down_draws natural_collects banker_chooses banker_min_stand_total
        banker_stops_on banker_compares_early bank_passes boxes_per_bet switch_second_cards
        redraw_on first_ace_gets_one_card custom_cards max_hand_cards win_pays"""
    for rules in examples_of(table_rules(), 30):
        assert all(getattr(rules, name) == getattr(BLACKJACK, name) for name in home_fields.split())
        assert not any(it.only_ranks or it.dealer_only or it.collects > 1 for it in rules.ranking)
        assert "super_sevens" not in [bet.name for bet in rules.side_bets]


def test_rules_are_printed_as_code_that_makes_them(random_rules):
    for rules in random_rules:
        assert eval(as_code(rules), vars(cardrules).copy()) == rules


def test_the_simplest_rules_are_blackjack(random_rules):
    assert random_rules[0] == BLACKJACK  # Hypothesis starts with what it shrinks toward.


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    "pins",
    [
        {"insurance": True, "decks": None},
        {"face_down": True},
        {"face_down_draws": "all"},
        {"switch_second_cards": True},
        {"boxes_per_bet": 9},
        {"dealer_up_cards": 0},
        {"target": 9},
        {"target": 31},
        {"target": np.int64(9)},
        {"dealer_stands_on": 25},
        {"min_stand_total": 22},
        {"dealer_pushes_on": 22},
        {"ranks": SNACKJACK.ranks},
        {"max_bet": Fraction(1, 4)},
        {"burn_cards": 400},
        {"side_bets": BLACKJACK.side_bets, "ranking": PONTOON.ranking},
    ],
    ids=lambda pins: " ".join(pins),
)
def test_pinned_fields_hold_and_the_rest_make_room(pins):
    drawn = examples_of(table_rules(**pins), 5)
    assert len(set(drawn)) > 1
    assert all(getattr(rules, name) == pins[name] for rules in drawn for name in pins)


def test_a_pin_may_be_a_strategy():
    assert {r.decks for r in examples_of(table_rules(decks=st.integers(3, 4)), 20)} == {3, 4}


def test_bad_pins_are_refused():
    with pytest.raises(InvalidRules, match="cannot pin deks"):
        table_rules(deks=1)
    with pytest.raises(InvalidRules, match="insurance"):
        examples_of(table_rules(insurance=True, dealer_up_cards=2), 1)


@settings(max_examples=40)
@given(table_rules(), st.sampled_from([None, {"zoe": 7, "yan": 0}, {"zoe": 500}]), st.data())
def test_bets_can_be_dealt_and_actions_are_legal(rules, bankrolls, data):
    placed = data.draw(bets(rules, bankrolls))
    table = deal(new_table(rules, seed=0, bankrolls=bankrolls), placed)
    assert [box.bet for box in table.boxes] == placed
    if table.turn:
        assert data.draw(actions(table)) in legal_actions(table)
    else:
        assert actions(table).is_empty


def rare_things_at(table):
    hands = [hand for box in table.boxes for hand in box.hands]
    naturals = [result for result in table.results if result.reason == "tie"]
    return {
        "a resplit": any(len(box.hands) > 2 for box in table.boxes),
        "five cards": any(len(hand.cards) >= 5 and not hand.bust for hand in hands),
        "two naturals": bool(naturals) and (len(table.dealer.cards), table.dealer.total) == (2, 21),
        "an empty bankroll": table.funds_checked and 0 in table.bankrolls.values(),
        "mid-round": table.turn is not None,
    }


def test_rare_things_are_common_and_every_round_can_be_finished():
    seen = Counter()
    for table in examples_of(tables(BLACKJACK), 300):
        things = rare_things_at(table)
        seen.update(name for name in things if things[name])
        while table.turn:
            table = play(table, default_action(table))
    assert all(seen[name] >= 6 for name in things), seen


def is_shuffled(table):
    return table.shoe.remaining <= len(SNACKJACK.ranks)


def test_a_small_shoe_runs_out():
    drawn = examples_of(tables(evolve(SNACKJACK, penetration=1)).filter(is_shuffled), 100)
    stories = [table.events for table in drawn]
    assert sum(events.DiscardsReshuffled() in story for story in stories) >= 3
    assert sum(events.RoundEnded(void=True) in story for story in stories) >= 3
