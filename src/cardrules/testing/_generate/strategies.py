"""The strategies for bets, actions and tables."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import TypeAlias

from hypothesis import strategies as st

from cardrules import (
    Action,
    Bet,
    InvalidRules,
    Money,
    Table,
    TableRules,
    deal,
    options,
    stack,
    view_of,
)
from cardrules._values.wording import quoted
from cardrules.baccarat import BaccaratRules
from cardrules.testing._call import call_of
from cardrules.testing._features import BANKERS, HOSTING, OF_EFFECTS, features_in
from cardrules.testing._generate.random_calls import (
    Choose,
    T,
    cards_needed,
    choose_banker,
    choose_bets,
    choose_bets_at,
    choose_deck,
    choose_play,
    choose_table,
    weighted_actions,
)
from cardrules.testing._generate.random_effects import choose_effect
from cardrules.testing._generate.random_hosting import choose_hosting
from cardrules.testing._generate.winning_rounds import choose_win
from cardrules.testing._invariants.readings import is_stacked
from cardrules.testing._referee.scoring import deck_of

RulesLike: TypeAlias = TableRules | st.SearchStrategy[TableRules]

SPARE_CARDS = 200

# Cards come from a seed: drawn one by one, over half of them would be Hypothesis's simplest.
# Hypothesis also draws the constants that it finds in a program's modules. None lies in this
# range, so the games do not depend on what has been imported.
_SEED_OFFSET = 3**60
SEEDS = st.integers(_SEED_OFFSET, _SEED_OFFSET + 2**32).map(lambda drawn: drawn - _SEED_OFFSET)


def rules_strategy(rules: RulesLike) -> st.SearchStrategy[TableRules]:
    if isinstance(rules, st.SearchStrategy):
        return rules
    if isinstance(rules, BaccaratRules):
        cause = "baccarat has no hosts, machines or strategies: use check_rules(rules) or coverage"
        raise InvalidRules("not_rules", cause)
    if not isinstance(rules, TableRules):
        raise InvalidRules(
            "not_rules", f"{quoted(rules)} is not a TableRules: pass a preset, or table_rules()"
        )
    return st.just(rules)


def actions(table: Table) -> st.SearchStrategy[Action]:
    """A legal action at this table, leaning to splits and hits. Between rounds there is none."""
    return st.sampled_from(weighted_actions(table)) if table.turn else st.nothing()


@st.composite
def bets(
    draw: st.DrawFn,
    rules: TableRules,
    bankrolls: Mapping[str, Money] | None = None,
    *,
    banker: str | None = None,
) -> list[Bet]:
    """The bets for one deal, with back bets and side bets where the rules offer them.

    With ``bankrolls``, those players bet and none bets more than they have, so the list is empty
    if nobody can meet the minimum. Without, the players are ann, bob, cat and dan. A ``banker``
    places no bet, and can cover them all.
    """
    return choose_bets(_by_drawing(draw), rules, bankrolls, banker)


@st.composite
def tables(draw: st.DrawFn, rules: RulesLike, *, including: Collection[str] = ()) -> Table:
    """A table that play has reached, in mid-round or between rounds, under these rules.

    Most have a stacked shoe that is loaded toward rare hands. It has 200 cards to spare, and
    ``stack`` gives it more. With ``including="hosting"``, players also leave and top up in
    mid-round, and the host withdraws money, reseeds and keeps a shoe. With ``"bankers"``, a player
    often holds the bank. With ``"effects"``, the host reaches into rounds and the shoe, and
    ``"inserts"`` and ``"payments"`` add those effects.
    """
    asked_for = features_in(including)
    hosting, bankers = HOSTING in asked_for, BANKERS in asked_for
    effects = not asked_for.isdisjoint(OF_EFFECTS)
    chance, simply = Random(draw(SEEDS)), _by_drawing(draw)
    calls = simply(range(25))
    chosen = draw(rules_strategy(rules))
    table, deck = choose_table(simply, chosen, bankers=bankers).table(), deck_of(chosen)
    for _ in range(calls):
        if hosting and chance.random() < 1 / 4:
            call = choose_hosting(chance.choice, table)
        elif (
            effects
            and chance.random() < 1 / 3
            and (effect := choose_effect(chance.choice, table, deck, asked_for))
        ):
            cards, call = effect
            table = stack(table, cards) if cards else table
        elif table.turn:
            call = choose_play(chance.choice, table, options(view_of(table, table.turn.player)))
        elif bankers and chance.random() < 1 / 10:
            call = choose_banker(chance.choice, table)
        elif win := choose_win(chance.choice, table):
            for call in win:
                table = call(table)
            break
        elif placed := choose_bets_at(simply, table):
            call, deck = call_of(deal, placed), choose_deck(chance.choice, chosen)
        else:
            break
        if cards := cards_needed(chance.choice, table, call, deck):
            table = stack(table, cards)
        table = call(table)
        if not table.turn and chance.random() < 1 / 3:
            break  # Or rounds that end at once, as with two naturals, would seldom be the last.
    if is_stacked(table):
        table = stack(table, chance.choices(deck_of(chosen), k=SPARE_CARDS))
    return table


def _by_drawing(draw: st.DrawFn) -> Choose:
    def choose(options: Sequence[T]) -> T:
        return draw(st.sampled_from(options))

    return choose
