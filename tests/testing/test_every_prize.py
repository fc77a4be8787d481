"""Every class, bonus and pay line that can win is won in a run, and ``coverage`` says so."""

import pickle
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from cardrules import (
    BLACKJACK,
    NATURAL,
    Also,
    HandClass,
    PayLine,
    Shoe,
    SideBet,
    load_rules,
    new_table,
)
from cardrules.presets import CASINO, PRESETS, SPANISH_21
from cardrules.side_bets import SIDE_BETS
from cardrules.testing import TableMachine, check_machine, coverage
from cardrules.testing._generate.winning_rounds import fits_a_real_shoe, winning_round
from cardrules.testing._referee.prizes import prizes_in, prizes_of
from tests.testing.reports import last_table

HOUSES = sorted(Path(__file__).parents[2].glob("examples/houses/*.*"))
LUCKY = evolve(BLACKJACK, bonuses=[HandClass(name="lucky", ranks="7 7 7", suit="same", pays=10)])
RUN = evolve(BLACKJACK, bonuses=[HandClass(name="lucky", ranks="2 3 K", pays=10)])
"""Rare enough for a short run to miss, and common enough for some seed to deal."""


class SmallWins(TableMachine):
    table_rules = LUCKY

    @invariant()
    def no_win_is_above_8_times_its_stake(self):
        assert all(result.net <= 8 * result.stake for result in self.table.results), "a big win"


class WithoutStack(SmallWins):
    table_rules = RUN

    def allows(self, call):
        return call.name in ("deal", "play")


class WithItsOwnRules(WithoutStack):
    @initialize(size=st.integers())
    def set_up(self, size):
        self.size = size

    @rule()
    def a_first_rule(self):
        pass

    def on_call(self, call):
        self.a_first_rule()


class WithAStrategy(WithoutStack):
    table_rules = st.sampled_from([BLACKJACK, RUN])


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("seed", "machine"), list(enumerate([SmallWins, WithoutStack, WithItsOwnRules, WithAStrategy]))
)
def test_a_false_invariant_about_a_rare_win_fails_in_the_shortest_run(machine, seed):
    with pytest.raises(AssertionError, match=r"^a big win") as caught:
        check_machine(machine, transitions=1, rounds=1, seed=seed)
    results = last_table(caught.value, machine).results
    assert [result.hand_class.name for result in results] == ["lucky"]


def test_it_fails_as_a_test_case_too():
    class Brief(WithoutStack):
        pass

    Brief.TestCase.settings = settings(Brief.TestCase.settings, max_examples=1)
    with pytest.raises(AssertionError, match=r"^a big win"):
        Brief.TestCase().runTest()


@pytest.mark.sampled(2)
@pytest.mark.parametrize(("rules", "missed"), [(RUN, False), (evolve(LUCKY, decks=1), True)])
def test_a_machine_without_stack_gets_only_seeded_shoes(rules, missed):
    class Shuffling(TableMachine):
        table_rules = rules

        def allows(self, call):
            return call.name != "stack"

        def on_start(self, table):
            assert table.shoe.shuffle_due

    assert ("lucky" in coverage(Shuffling, transitions=1, rounds=1).never_reached) == missed


@pytest.mark.slow
def test_a_round_that_the_machine_declines_is_left_out():
    class NoHits(WithoutStack):
        def allows(self, call):
            return super().allows(call) and "hit" not in call.arguments

    class NoLuck(WithoutStack):
        def on_call(self, call):
            ranks = sorted(card.rank for card in self.table.boxes[0].hands[0].cards)
            assume(ranks != ["2", "3", "K"])

    for machine in (NoHits, NoLuck):
        assert "lucky" in coverage(machine, transitions=1, rounds=1).never_reached


def won_on_the_engine(rules, prize):
    played = winning_round(rules, prize)
    table = new_table(rules, shoe=Shoe.stacked(played.cards), bankrolls=played.bankrolls)
    for call in played.calls():
        table = call(table)
    return any(prize in prizes_in(result) for result in table.results)


def bonus(**conditions):
    return [HandClass(name="prize", **{"pays": 5, **conditions})]


def side_bet(looks_at, **conditions):
    lines = [PayLine(name="prize", pays=5, **conditions)]
    return [SideBet(name="side", looks_at=looks_at, lines=lines)]


HIDES_THREE_CARDS = HandClass(name="better", min_cards=3, pays=9, after_double=False)
AWKWARD = {
    "every ready side bet": {"side_bets": list(SIDE_BETS.values())},
    "the same, with no hole card": {"side_bets": list(SIDE_BETS.values()), "hole_card": "none"},
    "only after a split": {"bonuses": bonus(ranks="A K", suit="clubs", pays="5:4")},
    "only after a double": {"bonuses": [HIDES_THREE_CARDS, *bonus(ranks="2 3 4")]},
    "only against a bust": {"bonuses": bonus(ranks="2 2"), "dealer_pushes_on": 22},
    "only when a natural ends the round": {
        "ranking": [*bonus(ranks="2 2"), NATURAL],
        "min_stand_total": 15,
    },
    "in one order only": {"bonuses": bonus(ranks="A K 5")},
    "fifteen cards": {"bonuses": bonus(min_cards=15, total=21)},
    "a dealer's long flush": {"side_bets": side_bet("dealer_hand", min_cards=7, suit="clubs")},
    "a dealer's straight": {"side_bets": side_bet("dealer_hand", min_cards=5, straight=True)},
    "an up card that allows a natural": {
        "side_bets": side_bet("first_two_and_up_card", ranks="2 3 A", dealer_natural=True)
    },
    "a dealer's cards that are not alike": {
        "side_bets": side_bet("dealer_hand", same_colour=False, contains="AS 2H", soft=True)
    },
    "a last hand that only a split makes": {
        "side_bets": side_bet("final_hand", ranks="A K", natural=False)
    },
    "the box, the up card and the dealer together": {
        "side_bets": side_bet(
            "first_three",
            ranks="2 3 4",
            also=[
                Also(looks_at="first_two_and_up_card", suit="hearts", contains="9"),
                Also(looks_at="final_hand", min_cards=5, bust=False),
                Also(looks_at="dealer_hand", total=25),
            ],
        )
    },
    "the up card alone": {"side_bets": side_bet("up_card", contains="7H")},
    "the up card beside the box": {
        "side_bets": side_bet("first_two", ranks="5 7", also=[Also(looks_at="up_card", ranks="6")])
    },
    "a push and a part loss": {
        "side_bets": [
            SideBet(
                name="side",
                lines=[
                    PayLine(name="win", pays=2, total=20),
                    PayLine(name="push", pays="push", min_total=19),
                    PayLine(name="half", pays="-1:2", min_total=18),
                ],
            )
        ]
    },
    "a class of the first cards": {"bonuses": bonus(first=2, total=5, same_suit=True)},
    "insurance where two tens bust": {"insurance": True, "target": 15, "dealer_stands_on": 12},
    "insurance in large chips": {"insurance": True, "chip": 25},
}


@pytest.mark.parametrize(
    "rules",
    [
        *(pytest.param(rules, id=name) for name, rules in PRESETS.items()),
        *(pytest.param(load_rules(path), id=path.stem) for path in HOUSES),
        *(pytest.param(evolve(BLACKJACK, **AWKWARD[name]), id=name) for name in AWKWARD),
    ],
)
def test_a_winning_round_is_found_for_every_prize(rules):
    for prize in prizes_of(rules):
        assert won_on_the_engine(rules, prize), prize
        assert fits_a_real_shoe(winning_round(rules, prize)), prize


def test_the_shortest_run_wins_them_all():
    reached = coverage(
        evolve(SPANISH_21, side_bets=list(SIDE_BETS.values())), transitions=1, rounds=1
    )
    assert (len(reached.hand_classes), len(reached.pay_lines)) == (2 + 9, 3 + 3 + 5 + 2 + 5 + 7)
    assert min(*reached.hand_classes.values(), *reached.pay_lines.values()) >= 1


def test_what_can_never_be_paid_is_named():
    lines = [
        PayLine(name="pair", pays=9, same_rank=True),
        PayLine(name="aces", pays=5, ranks="A A"),
    ]
    rules = evolve(
        BLACKJACK,
        bonuses=[HandClass(name="mean", min_cards=3, pays="1:2")],
        side_bets=[SideBet(name="pairs", lines=lines)],
    )
    reached = coverage(rules, transitions=500, rounds=5)
    assert reached.never_reached == ("mean", "pairs: aces")
    assert str(reached).endswith("Never reached: mean, pairs: aces")
    assert hash(pickle.loads(pickle.dumps(reached))) == hash(reached)


def test_the_counts_are_those_that_a_machine_sees():
    actions, reasons = Counter(), Counter()

    class NoSplits(TableMachine):
        table_rules = CASINO

        def allows(self, call):
            return "split" not in call.arguments

        def on_call(self, call):
            actions.update(call.arguments[:1] if call.name == "play" else [])
            if call.name in ("deal", "rebet", "play"):
                settled = (e for e in self.table.last_events if hasattr(e, "result"))
                reasons.update(event.result.reason for event in settled)

    reached = coverage(NoSplits, transitions=1, rounds=1)
    assert Counter(dict(reached.actions)) == actions
    assert Counter(dict(reached.reasons)) == reasons
    assert "split" in reached.never_reached
