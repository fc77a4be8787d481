"""A new rule is refused by the analyser, and kept from the kernel, until each supports it."""

import attrs
import pytest
from attrs import evolve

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
from cardrules._rules.fields import changed_fields
from cardrules.analysis import action_values, basic_strategy, dealer_odds, house_edge, side_bet_edge
from cardrules.analysis._model.support import ANALYSER_FIELDS
from cardrules.presets import SNACKJACK
from cardrules.simulation import simulate
from cardrules.simulation._kernel.support import KERNEL_FIELDS

# Fields that are left unsupported on purpose, by class.
ANALYSER_REFUSES = {}
KERNEL_LEAVES_TO_THE_ENGINE = {}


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


# To stand for a new rule, a test takes one of these fields off a list.
NOVELTIES = {
    TableRules: ("max_bet", 99),
    HandClass: ("after_double", False),
    SideBet: ("max_bet", 99),
    PayLine: ("max_cards", 2),
}


def unlist(monkeypatch, fields, cls):
    names = (name for name in fields[cls].split() if name != NOVELTIES[cls][0])
    monkeypatch.setitem(fields, cls, " ".join(names))


def rules_with(novelty_in, name="Novel"):
    """Rules that use all four classes, one of which sets its novelty."""

    def make(cls, **fields):
        return cls(**fields | dict([NOVELTIES[cls]] if cls is novelty_in else []))

    line = make(PayLine, name="pair", pays=2, same_rank=True)
    return make(
        TableRules,
        **changed_fields(evolve(SNACKJACK, decks=2, name=name)),
        bonuses=[make(HandClass, name="long", min_cards=3, pays=2)],
        side_bets=[make(SideBet, name="pairs", lines=[line])],
    )


def in_play(rules):
    return view_of(deal(new_table(rules, shoe=Shoe.stacked("2S 3S 3H 3D")), 1), "player")


KNOWN = rules_with(None)
PLACES = {
    TableRules: "max_bet",
    HandClass: "bonuses.after_double",
    SideBet: "side_bets.max_bet",
    PayLine: "side_bets.lines.max_cards",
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
def test_the_analyser_refuses_a_new_field_once_it_is_set(question, cls, monkeypatch):
    ask = QUESTIONS[question]
    before = ask(KNOWN)
    unlist(monkeypatch, ANALYSER_FIELDS, cls)
    assert ask(rules_with(None, name=f"Without a new {cls.__name__}")) == before
    with pytest.raises(UnsupportedRules, match=f"does not support {PLACES[cls]}") as caught:
        ask(rules_with(cls))
    assert caught.value.code == "unsupported_field"


@pytest.mark.parametrize("cls", PLACES)
def test_the_engine_simulates_a_new_field_once_it_is_set(cls, monkeypatch):
    unlist(monkeypatch, KERNEL_FIELDS, cls)
    unset, is_set = (
        simulate(rules_with(novelty_in), rounds=20, seed=1, strategy=basic_strategy(KNOWN))
        for novelty_in in (None, cls)
    )
    assert (unset.ran_on, is_set.ran_on) == ("kernel", "engine")
    assert f"because the kernel does not support {PLACES[cls]}" in str(is_set)
