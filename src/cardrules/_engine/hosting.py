"""The front door for running a table: opening it, seating players, changing rules and cards."""

from collections.abc import Iterable, Mapping

from cardrules._engine import revision
from cardrules._engine.bet import to_amounts, to_player
from cardrules._engine.calls import BuyIn, Call, CashOut, ChangeRules, Stack
from cardrules._engine.deal_and_play import between_rounds
from cardrules._engine.journal import MAX_CALLS, Journal
from cardrules._engine.opening_bets import bankroll_of
from cardrules._engine.shoe import Shoe, seat_shoe
from cardrules._engine.shuffle import Shuffle, key_from
from cardrules._engine.stacked import Stacked
from cardrules._engine.state import Opening, State
from cardrules._engine.table import Table, state_of
from cardrules._judging.judge import judge_of
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.cards import MAX_CARDS_GIVEN, Card, to_codes
from cardrules._values.errors import IllegalAction, InvalidCard, InvalidRules
from cardrules._values.money import AmountLike, to_amount
from cardrules.events import BoughtIn, CashedOut, RulesChanged


def new_table(
    rules: TableRules,
    *,
    seed: int | str | bytes | None = None,
    shoe: Shoe | None = None,
    bankrolls: Mapping[str, AmountLike] | None = None,
) -> Table:
    """Open a table.

    A ``seed`` fixes the cards, for anyone who can guess it. With neither a seed nor a ``shoe`` the
    key comes from the operating system. Without ``bankrolls`` nobody is refused for funds and each
    balance runs from 0; ``{}`` is an empty table where funds are checked.
    """
    judge = judge_of(require_rules(rules))
    if shoe is None:
        shoe = Shoe(Shuffle(judge.deck, key_from(seed)), 0)
    elif seed is not None:
        raise InvalidRules("invalid_shoe", "a seed and a shoe both fix the cards: pass only one")
    given = {} if bankrolls is None else bankrolls
    funds = dict(to_amounts(given, "the bankroll of {}", zero_allowed=True))
    opening = Opening(judge, *seat_shoe(shoe, judge.deck), funds, 0, revision.PRESENT)
    return Table(idle_state(opening, funds_checked=bankrolls is not None), None)


def idle_state(opening: Opening, funds_checked: bool) -> State:
    """A table with no round on it."""
    judge, position = opening.judge, opening.position
    table = judge, funds_checked, opening.bankrolls, opening.step, opening.source, position
    return State(*table, opening, Journal([]), position, judge.empty_dealer)


def buy_in(table: Table, player: str, amount: AmountLike) -> Table:
    """Seat a player with this amount, or add it to their bankroll. Between rounds only."""
    before = between_rounds(table, "buy in")
    call = BuyIn(to_player(player), to_amount(amount, "a buy-in"))
    state = _copy_for(before, call)
    state.credit(call.player, call.amount)
    state.note(BoughtIn, call.player, call.amount)
    return Table(state, None)


def cash_out(table: Table, player: str) -> Table:
    """The table without this player, who leaves with ``table.bankrolls[player]``."""
    state = _copy_for(between_rounds(table, "cash out"), CashOut(player := to_player(player)))
    state.note(CashedOut, player, bankroll_of(state, player))
    del state.bankrolls[player]
    return Table(state, None)


def change_rules(table: Table, rules: TableRules) -> Table:
    """Take new rules and start a new shoe, between rounds. Bankrolls and ``step`` are kept.

    A stacked shoe keeps the cards that it has not dealt.
    """
    before = between_rounds(table, "change the rules")
    state = _copy_for(before, call := ChangeRules(require_rules(rules)))
    take_rules(state, call)
    state.note(RulesChanged, table.rules, rules)
    return Table(state, None)


def take_rules(state: State, call: ChangeRules) -> None:
    state.judge = judge_of(call.rules)
    state.dealt_from_old_shoe = state.dealt_codes()
    source = state.source
    if isinstance(source, Stacked):
        source, _ = source.for_round(state.position)
    state.source = source.next_shoe(state.judge.deck)
    state.position, state.round_start, state.order = 0, 0, b""


def stack(table: Table, cards: str | Iterable[Card | str]) -> Table:
    """Put more cards at the back of a stacked shoe, at any time."""
    state = _copy_for(state_of(table), Stack())
    if not isinstance(state.source, Stacked):
        raise IllegalAction(
            "shoe_not_stacked",
            "cannot stack a shuffled shoe: open the table with shoe=Shoe.stacked(cards)",
        )
    state.source = state.source.extended(to_codes(cards))
    if state.source.remaining(state.position) > MAX_CARDS_GIVEN:
        raise InvalidCard(
            "too_many_cards", f"a stacked shoe holds {MAX_CARDS_GIVEN:,} cards: deal some first"
        )
    return Table(state, table.turn)


def _copy_for(state: State, call: Call) -> State:
    """A state for a host's call. A table that is never dealt must not grow too large to save."""
    if state.asked is None and state.journal.call_count >= MAX_CALLS:
        source, position = state.source.for_round(state.position)
        opening = Opening(
            state.judge, source, position, state.bankrolls, state.step, revision.PRESENT
        )
        state = idle_state(opening, state.funds_checked)
    return state.copy_for(call)
