"""A table as plain data: where it stood before its last deal, and every call since.

Making the calls again through the public functions gives an equal table, or one of our errors.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from cardrules._engine.api.apply import apply_again
from cardrules._engine.api.deal_and_play import deal, play
from cardrules._engine.api.hosting import change_rules, idle_state, stack, with_key
from cardrules._engine.api.seats import add_funds, cash_out, leave, pass_bank, withdraw
from cardrules._engine.api.table import Table
from cardrules._engine.state.bet import Bet, as_placed
from cardrules._engine.state.calls import (
    Applied,
    BuyIn,
    Call,
    CashOut,
    ChangeRules,
    Comparison,
    Heard,
    Leave,
    Move,
    PassBank,
    Reseed,
    Stack,
    Withdraw,
)
from cardrules._engine.state.state import BeforeDeal, State
from cardrules._judging.judge import judge_of
from cardrules._rules.table_rules import TableRules
from cardrules._seats.bankrolls import quick_to_copy
from cardrules._shoe.lifted import CarriedCards
from cardrules._shoe.shoe import Source
from cardrules._shoe.stacked import Stacked
from cardrules._values.cards import Card
from cardrules._values.money import Money


class History(NamedTuple):
    revision: int
    rules: TableRules
    source: Source
    """A ``Shuffle`` that is not refilled, or a ``Stacked`` at position 0."""
    position: int
    bankrolls: Mapping[str, Money]
    banker: str | None
    funds_checked: bool
    step: int
    bets: tuple[Bet, ...]
    """Empty if nothing has been dealt yet."""
    calls: tuple[Call, ...]
    cards_to_come: tuple[Card, ...] = ()
    """What a stacked shoe holds after the calls."""
    new_key: bytes = b""
    """The key of the last ``reseed`` among the calls."""
    carried: CarriedCards | None = None


def history_of(table: Table) -> History:
    state = table._state
    before_deal, source, calls = state.before_deal, state.before_deal.source, state.journal.calls()
    if isinstance(source, Stacked):
        # The cards still to come may suit only the present rules, so they are stacked last.
        source = source._replace(cards=state.dealt_codes())
    if isinstance(state.source, Stacked):
        to_come, new_key = state.judge.deck.cards_of(state.source.cards[state.position :]), b""
    else:
        to_come, new_key = (), state.source.key if Reseed() in calls else b""
    return History(
        revision=before_deal.revision,
        rules=before_deal.judge.rules,
        source=source,
        position=before_deal.position,
        bankrolls=before_deal.bankrolls,
        banker=before_deal.banker,
        funds_checked=state.funds_checked,
        step=before_deal.step,
        bets=as_placed(before_deal.judge.rules, state.bets),
        calls=calls,
        cards_to_come=to_come,
        new_key=new_key,
        carried=before_deal.carried,
    )


def state_before_deal(history: History) -> State:
    before_deal = BeforeDeal(
        judge=judge_of(history.rules),
        source=history.source,
        position=history.position,
        bankrolls=quick_to_copy(dict(history.bankrolls)),
        banker=history.banker,
        step=history.step,
        revision=history.revision,
        carried=history.carried,
    )
    return idle_state(before_deal, history.funds_checked)


def tables_from(history: History) -> Iterator[Table]:
    """The table before the deal, and after the deal and each call."""
    yield (table := Table(state_before_deal(history), None))
    if history.bets:
        yield (table := deal(table, history.bets))
    for call in history.calls:
        yield (table := _repeat(table, call, history.new_key))
    if history.cards_to_come:
        yield with_cards_to_come(table, history)


def with_cards_to_come(table: Table, history: History) -> Table:
    if not history.cards_to_come:
        return table
    # Any that it has are cards which an effect had lifted, and new rules put back.
    lacking = history.cards_to_come[table._state.source.remaining(table._state.position) or 0 :]
    source = stack(table, lacking)._state.source
    return Table(evolve(table._state, source=source), table.turn)


def _repeat(table: Table, call: Call, new_key: bytes) -> Table:
    match call:
        case Move(player, action, amount):
            return play(table, action, amount=amount, player=player)
        case Comparison(player, action, _, box):
            return play(table, action, player=player, box=box)
        case PassBank(player):
            return pass_bank(table, player)
        case BuyIn(player, amount, now):
            return add_funds(table, player, amount, now=now)
        case Withdraw(player, amount):
            return withdraw(table, player, amount)
        case Leave(player):
            return leave(table, player)
        case CashOut(player):
            return cash_out(table, player)
        case ChangeRules(rules, keep_shoe):
            return change_rules(table, rules, keep_shoe=keep_shoe)
        case Reseed():
            return with_key(table, new_key)
        case Applied():
            return apply_again(table, call)
        case Stack() | Heard():
            return Table(table._state.copy_for(call), table.turn)
