"""A new rule is refused by the analyser, and kept from the kernel, until each is taught it."""

import attrs
import pytest
from attrs import evolve, field, frozen

from cardrules import (
    HandClass,
    PayLine,
    Shoe,
    SideBet,
    TableRules,
    UnsupportedRules,
    deal,
    new_table,
    view_of,
)
from cardrules._rules.fields import about, changed_fields
from cardrules._rules.kinds import Flag
from cardrules.analysis import action_values, basic_strategy, dealer_odds, house_edge, side_bet_edge
from cardrules.analysis._model.support import ANALYSER_FIELDS
from cardrules.presets import SNACKJACK
from cardrules.simulation import simulate
from cardrules.simulation._kernel.support import KERNEL_FIELDS

# Fields that are left unsupported on purpose, by class.
ANALYSER_REFUSES = {}
KERNEL_LEAVES_TO_THE_ENGINE = {TableRules: "custom_cards max_hand_cards"}


@pytest.mark.parametrize("cls", [TableRules, HandClass, SideBet, PayLine])
@pytest.mark.parametrize(
    "lists",
    [(ANALYSER_FIELDS, ANALYSER_REFUSES), (KERNEL_FIELDS, KERNEL_LEAVES_TO_THE_ENGINE)],
    ids=["analyser", "kernel"],
)
def test_every_field_is_in_one_list(lists, cls):
    listed = [name for fields in lists for name in fields.get(cls, "").split()]
    assert sorted(listed) == sorted(attrs.fields_dict(cls)), (
        "add a new field to ANALYSER_FIELDS and KERNEL_FIELDS once a test holds each against the "
        "engine with it, and until then to the lists in this file"
    )


def with_new_field(cls):
    @frozen(kw_only=True, repr=False)
    class Extended(cls):
        novelty: bool = field(default=False, metadata=about(Flag(), "A rule of tomorrow."))

    return Extended


def rules_with(new_in, novelty):
    """Rules that use all four classes, one of which has a field that is in no list."""

    def make(cls, **fields):
        return with_new_field(cls)(novelty=novelty, **fields) if cls is new_in else cls(**fields)

    line = make(PayLine, name="pair", pays=2, same_rank=True)
    return make(
        TableRules,
        **changed_fields(evolve(SNACKJACK, decks=2)),
        bonuses=[make(HandClass, name="long", min_cards=3, pays=2)],
        side_bets=[make(SideBet, name="pairs", lines=[line])],
    )


def in_play(rules):
    return view_of(deal(new_table(rules, shoe=Shoe.stacked("2S 3S 3H 3D")), 1), "player")


KNOWN = rules_with(None, False)
PLACES = {
    TableRules: "novelty",
    HandClass: "bonuses.novelty",
    SideBet: "side_bets.novelty",
    PayLine: "side_bets.lines.novelty",
}
QUESTIONS = {
    "house_edge": house_edge,
    "house_edge of a chart": lambda rules: house_edge(rules, basic_strategy(KNOWN)),
    "basic_strategy": lambda rules: basic_strategy(rules).cells,
    "side_bet_edge": lambda rules: side_bet_edge(rules, "pairs"),
    "action_values": lambda rules: action_values(in_play(rules)),
    "dealer_odds": lambda rules: dealer_odds(in_play(rules)),
}


@pytest.mark.parametrize("cls", PLACES)
@pytest.mark.parametrize("question", QUESTIONS)
def test_the_analyser_refuses_a_new_field_once_it_is_set(question, cls):
    ask = QUESTIONS[question]
    assert ask(rules_with(cls, novelty=False)) == ask(KNOWN)
    with pytest.raises(UnsupportedRules, match=f"does not support {PLACES[cls]}") as caught:
        ask(rules_with(cls, novelty=True))
    assert caught.value.code == "unsupported_field"


@pytest.mark.parametrize("cls", PLACES)
def test_the_engine_simulates_a_new_field_once_it_is_set(cls):
    unset, is_set = (
        simulate(rules_with(cls, novelty), rounds=20, seed=1, strategy=basic_strategy(KNOWN))
        for novelty in (False, True)
    )
    assert (unset.ran_on, is_set.ran_on) == ("kernel", "engine")
    assert f"because the kernel does not support {PLACES[cls]}" in str(is_set)
