"""The public functions that open a table, and change its rules or its cards."""

from collections.abc import Iterable, Mapping

from cardrules._engine.api.checks import between_rounds
from cardrules._engine.api.table import Table, state_of
from cardrules._engine.round.next_round import replace_shoe, shoe_of
from cardrules._engine.state.calls import Call, ChangeRules, Reseed, Stack
from cardrules._engine.state.event_cache import card_events_of
from cardrules._engine.state.journal import Journal
from cardrules._engine.state.limits import MAX_SHOE_SIZE, size_of_calls, too_many_calls
from cardrules._engine.state.state import BeforeDeal, State, before_deal_of
from cardrules._engine.views.snapshots import turn_of
from cardrules._judging.judge import judge_of
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._seats.bankrolls import checked_bankrolls
from cardrules._seats.cashier import bankroll_of
from cardrules._seats.limits import size_of
from cardrules._seats.players import to_amounts, to_player
from cardrules._shoe.deck import Deck
from cardrules._shoe.lifted import lifted_from
from cardrules._shoe.shoe import Shoe, for_round, opening_shoe, shoe_for_deck
from cardrules._shoe.shuffle import Shuffle, key_from
from cardrules._shoe.stacked import Stacked
from cardrules._values.cards import CARDS, MAX_CARDS_GIVEN, Card, to_cards
from cardrules._values.errors import IllegalAction, InvalidCard, InvalidRules
from cardrules._values.money import AmountLike
from cardrules.events import Reseeded, RulesChanged


def new_table(
    rules: TableRules,
    *,
    seed: int | str | bytes | None = None,
    shoe: Shoe | None = None,
    bankrolls: Mapping[str, AmountLike] | None = None,
    banker: str | None = None,
) -> Table:
    """Open a table.

    A ``seed`` fixes the cards, for anyone who can guess it. With neither a seed nor a ``shoe`` the
    key comes from the operating system. Without ``bankrolls`` nobody is refused for funds and each
    balance runs from 0; ``{}`` is an empty table where funds are checked. A ``banker`` holds the
    bank in place of the house, and pays and collects from their own bankroll.
    """
    judge = judge_of(require_rules(rules))
    shoe = opening_shoe(judge.deck, seed, shoe)
    given = {} if bankrolls is None else bankrolls
    funds = checked_bankrolls(to_amounts(given, "the bankroll", zero_allowed=True))
    source, position, carried = shoe_for_deck(shoe, judge.deck)
    if isinstance(source, Stacked):
        _check_stacked(source.cards, judge.deck)
    before_deal = BeforeDeal(judge, source, position, funds, carried=carried)
    state = idle_state(before_deal, funds_checked=bankrolls is not None)
    state.banker = before_deal.banker = seat_banker(state, banker)
    return Table(state, None)


def seat_banker(state: State, player: str | None) -> str | None:
    """Where funds are not checked anyone may bank, and starts from 0 like any bettor."""
    if player is not None:
        player = to_player(player)
        if not state.funds_checked:
            state.credit(player, 0)
            state.bankrolls = checked_bankrolls(state.bankrolls)
        bankroll_of(state, player)
    return player


def idle_state(before_deal: BeforeDeal, funds_checked: bool) -> State:
    """A table with no round on it."""
    judge, position, carried = before_deal.judge, before_deal.position, before_deal.carried
    return State(
        judge=judge,
        card_events=card_events_of(judge.deck),
        funds_checked=funds_checked,
        bankrolls=before_deal.bankrolls,
        banker=before_deal.banker,
        step=before_deal.step,
        source=before_deal.source,
        position=position,
        before_deal=before_deal,
        journal=Journal([]),
        round_start=position,
        dealer=judge.empty_dealer,
        lifted=carried and lifted_from(carried, judge.deck, round_end=position),
    )


def change_rules(table: Table, rules: TableRules, *, keep_shoe: bool = False) -> Table:
    """Take new rules and start a new shoe, between rounds. Bankrolls and ``step`` are kept.

    With ``keep_shoe`` the old shoe is dealt on, which needs the same decks and cards. A stacked
    shoe always keeps the cards that it has not dealt.
    """
    before = between_rounds(table, "change the rules")
    state = copy_for_host(before, call := ChangeRules(require_rules(rules), bool(keep_shoe)))
    take_rules(state, call)
    state.emit(RulesChanged(table.rules, rules))
    return after_host_call(state)


def take_rules(state: State, call: ChangeRules) -> None:
    old_deck, source = state.judge.deck, state.source
    state.judge = judge_of(call.rules)
    deck = state.judge.deck
    state.card_events = card_events_of(deck)
    if not call.keep_shoe:
        if isinstance(source, Stacked):
            lifted = state.lifted.top if state.lifted else b""
            replace_shoe(state, source.left_for(deck, state.position, lifted))
        else:
            replace_shoe(state, source.next_shoe(deck))
    elif deck.has_the_cards_of(old_deck):
        state.source = source.kept_for(deck, state.position, is_touched=state.lifted is not None)
    else:
        raise InvalidRules(
            "invalid_shoe", "the new rules have other decks or cards: leave keep_shoe out"
        )


def reseed(table: Table, seed: int | str | bytes | None) -> Table:
    """Take a new key and shoe, between rounds. Bankrolls and ``step`` are kept.

    The cards are those that ``new_table`` deals from that seed. ``None`` takes a key from the
    operating system.
    """
    return with_key(table, key_from(seed))


def with_key(table: Table, key: bytes) -> Table:
    state = copy_for_host(between_rounds(table, "reseed"), Reseed())
    take_key(state, key)
    state.emit(Reseeded())
    return after_host_call(state)


def take_key(state: State, key: bytes) -> None:
    replace_shoe(state, Shuffle(state.judge.deck, key))


def stack(table: Table, cards: str | Iterable[Card | str]) -> Table:
    """Put more cards at the back of a stacked shoe, at any time."""
    state = copy_for_host(state_of(table), Stack())
    if not isinstance(state.source, Stacked):
        raise IllegalAction(
            "shoe_not_stacked",
            "cannot stack a shuffled shoe: open the table with shoe=Shoe.stacked(cards)",
        )
    state.source = state.source.extended(state.judge.deck.checked_codes(to_cards(cards)))
    _check_stacked(state.source.cards[state.position :], state.judge.deck)
    return after_host_call(state)


def _check_stacked(codes: bytes, deck: Deck) -> None:
    custom = range(len(CARDS), len(deck.faces))
    labels = sum(codes.count(code) * size_of(deck.faces[code].label) for code in custom)
    if len(codes) > MAX_CARDS_GIVEN or labels > MAX_SHOE_SIZE:
        most = f"{MAX_CARDS_GIVEN:,} cards, or fewer if they have labels"
        raise InvalidCard("too_many_cards", f"a stacked shoe holds {most}: deal some first")


def copy_for_host(state: State, call: Call) -> State:
    """A state for a host's call. Between rounds, a full journal is cleared with its round."""
    if state.journal.is_full():
        if state.question:
            raise too_many_calls()
        source, position, carried = for_round(shoe_of(state))
        before_deal = before_deal_of(state, source, position, carried)
        state = idle_state(before_deal, state.funds_checked)
    return state.copy_for(call)


def after_host_call(state: State) -> Table:
    """The table that a host's call has made of a state from ``copy_for_host``."""
    page = state.journal
    page.size += size_of_calls([page.call] if page.call else [], page.events)
    return Table(state, turn_of(state))
