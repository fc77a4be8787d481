"""One finished round, fit to publish, and its replay."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, NamedTuple

from attrs import asdict, field, frozen

from cardrules._engine.api.checks import between_rounds
from cardrules._engine.api.table import Table
from cardrules._engine.replay.history import History, history_of, tables_from
from cardrules._engine.state import revision
from cardrules._engine.state.bet import Bet
from cardrules._engine.state.calls import Applied, BuyIn, Call, Leave, Play, reaches_cards
from cardrules._engine.state.event_reader import EventReader, round_in
from cardrules._judging.deck import deck_of
from cardrules._judging.result import Result
from cardrules._rules.table_rules import TableRules
from cardrules._saving.audit import codes_in, compare, inconsistent, rerun
from cardrules._shoe.stacked import Stacked
from cardrules._values.cards import Card, to_cards
from cardrules._values.errors import InvalidRecord, no_round
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money
from cardrules._values.wording import other_family, quoted
from cardrules.effects import Effect
from cardrules.events import BankOutOfCards, RoundEnded


def _frozen_bankrolls(bankrolls: Mapping[str, Money]) -> Mapping[str, Money]:
    return FrozenMap(bankrolls)


class SeatChange(NamedTuple):
    """A bettor's ``buy_in`` or ``leave`` in mid-round."""

    after: int
    """How many of the record's actions came before it."""
    kind: Literal["buy_in", "leave"]
    player: str
    amount: Money | None = None


class EffectUsed(NamedTuple):
    """A host's effect in mid-round, or a payment up to the next deal."""

    after: int
    """How many of the record's actions and seat changes came before it."""
    effect: Effect


@frozen(kw_only=True, repr=False)
class Record:
    """One finished round. Unless it is ``private``, it holds only cards that everyone saw.

    It never holds the shoe's key. Get one from ``record_of``, and check it with ``replay``.
    """

    _family = "cardrules"

    rules: TableRules
    """The rules under which the round was played."""
    step: int
    """The table's step before the deal."""
    funds_checked: bool
    """Whether the bankrolls limited what could be staked."""
    bankrolls: Mapping[str, Money] = field(converter=_frozen_bankrolls)
    """What each of the round's bettors, and its banker, had before the deal."""
    bets: tuple[Bet, ...]
    """As they were passed to ``deal``."""
    cards: tuple[Card, ...]
    """The round's cards, in the order in which they left the shoe."""
    actions: tuple[Play, ...]
    """Each has ``player``, ``action`` and ``amount``: what an insurance, raise or double cost.

    A banker's comparison also has ``box``.
    """
    hands: tuple[tuple[Card, ...], ...]
    """The last cards of every hand, box by box."""
    dealer: tuple[Card, ...]
    """The dealer's last cards."""
    results: tuple[Result, ...]
    """Every wager, in the order of settling."""
    void: bool
    """Whether the cards ran out."""
    seat_changes: tuple[SeatChange, ...] = ()
    """Each has ``after`` (so many actions), ``kind`` (buy_in or leave), ``player`` and ``amount``.

    The actions that were taken for a player who had left are not among ``actions``.
    """
    banker: str | None = None
    """Who held the bank; ``None`` for the house."""
    bank_out_of_cards: bool = False
    """Whether the banker stood unasked, because no card was left."""
    effects: tuple[EffectUsed, ...] = ()
    """Each has ``after`` (so many actions and seat changes) and ``effect``."""
    follows_effects: bool = False
    """Whether an effect had reached the shoe before the deal, and since its shuffle."""
    private: bool = False
    """Whether its effects make it hold a card that is undealt or was never shown to everyone."""
    revision: int = field(factory=lambda: revision.PRESENT, eq=False)
    """The revision of the engine that played the round."""

    def __repr__(self) -> str:
        return f"<Record of {self.rules.name}: {'; '.join(map(str, self.results))}>"


def record_of(table: Table, *, private: bool = False) -> Record:
    """The record of the round that has just finished on this table, fit to publish.

    Effects can make a record hold a card that not everyone saw, which may be dealt in the next
    round. Such a round is refused unless ``private`` is true.
    """
    if not isinstance(table, Table):
        cause = other_family(table) or f"{quoted(table)} is not a Table: pass the table itself"
        raise InvalidRecord("wrong_kind", cause)
    state = between_rounds(table, "make a record")
    if not state.bets:
        raise no_round("there is no round to record: deal and finish one first")
    history = history_of(table)
    players = {history.banker, *(player for bet in history.bets for player, _ in bet.bettors)}
    ending = _ending(table)
    if ending["private"] and not private:
        raise InvalidRecord(
            "private_record",
            "after this round's effects, its record would give hidden cards away: "
            "call record_of(table, private=True), and keep that record from the players",
        )
    calls = [c for c in history.calls if not isinstance(c, BuyIn | Leave) or c.player in players]
    return Record(
        revision=history.revision,
        rules=history.rules,
        step=history.step,
        funds_checked=history.funds_checked,
        bankrolls={name: has for name, has in history.bankrolls.items() if name in players},
        banker=history.banker,
        bets=history.bets,
        actions=tuple(call for call in calls if isinstance(call, Play)),
        follows_effects=history.carried is not None,
        **_between_the_actions(calls),
        **ending,
    )


def replay(record: Record) -> Iterator[Table]:
    """The table after the deal and each action, seat change or effect, from a stacked shoe.

    The whole round is checked first. ``InvalidRecord`` names what does not follow from the rules.
    Its code is ``revised_rules`` if an older revision of the engine played the round.
    """
    if not isinstance(record, Record):
        raise InvalidRecord(
            "wrong_kind",
            other_family(record)
            or f"{quoted(record)} is not a Record: use record_of(table) or loads(text, Record)",
        )
    history = _history_in(record)
    try:
        _check(record, rerun(history, "record"))
    except InvalidRecord as mismatch:
        if record.revision == revision.PRESENT or mismatch.code != "inconsistent_save":
            raise
        raise InvalidRecord(
            "revised_rules",
            "the engine was revised after it played this round, and would now play it otherwise: "
            "read the record's own results, or replay it with the release that made it",
        ) from mismatch
    # Played again on demand, since all the tables of a crowded round could fill the memory.
    return islice(tables_from(history), 1, None)


def _check(record: Record, last: Table) -> None:
    if last.turn:
        raise inconsistent("record", f"its actions stop with {last.turn.player!r} to act")
    claimed, found = asdict(record, recurse=False), _ending(last)
    found |= _between_the_actions(last._state.journal.calls())
    if record.revision != revision.PRESENT and Counter(record.results) == Counter(last.results):
        del found["results"]  # The same payments in another order are the same round.
    compare("record", claimed, found)


def _ending(table: Table) -> dict[str, Any]:
    state, private = table._state, False
    cards = state.dealt_cards()
    if state.before_deal.carried or any(map(_changes_the_round, state.journal.calls())):
        reader = EventReader(round_in(table.events), len(state.bets))
        carried = tuple(each.card for each in state.before_deal.carried_top or () if each.card)
        cards = (carried + cards)[: len(reader.cards) - len(reader.from_outside)]
        private = bool(reader.top or reader.seen_only_by)
    return {
        "hands": tuple(hand.cards for box in table.boxes for hand in box.hands),
        "dealer": table.dealer.cards,
        "cards": cards,
        "private": private,
        "results": table.results,
        "bank_out_of_cards": BankOutOfCards() in table.events,
        "void": RoundEnded(void=True) in table.events,
    }


def _history_in(record: Record) -> History:
    deck = deck_of(record.rules)
    if not record.bets:
        raise inconsistent("record", "it has no bets")
    for move in record.actions:
        if not isinstance(move, Play):
            raise inconsistent("record", f"{quoted(move)} is not one of a record's actions")
    codes = codes_in("record", deck, to_cards(record.cards))
    ran_out = record.void or record.bank_out_of_cards
    if ran_out and (deck.infinite or len(codes) < len(deck.cards) - deck.burn):
        raise inconsistent("record", "the cards ran out, it says, yet the shoe had cards left")
    if record.banker is not None and record.banker not in record.bankrolls:
        raise inconsistent("record", "the banker has no bankroll")
    return History(
        revision=record.revision,
        rules=record.rules,
        source=Stacked(codes, deck, voids=ran_out),
        position=0,
        bankrolls=record.bankrolls,
        banker=record.banker,
        funds_checked=record.funds_checked,
        step=record.step,
        bets=record.bets,
        calls=_calls_in(record),
    )


def _changes_the_round(call: Call) -> bool:
    return isinstance(call, Applied) and reaches_cards(call) and call.found is None


def _is_payment(call: Call) -> bool:
    return isinstance(call, Applied) and not reaches_cards(call)


def _between_the_actions(calls: Sequence[Call]) -> dict[str, Any]:
    moves, seat_changes, effects = 0, list[SeatChange](), []
    # A payment after the round's end may have been made from a buy-in.
    last_payment = max((n for n, call in enumerate(calls) if _is_payment(call)), default=0)
    for number, call in enumerate(calls):
        moves += isinstance(call, Play)
        if isinstance(call, BuyIn) and (call.now or number < last_payment):
            seat_changes.append(SeatChange(moves, "buy_in", call.player, call.amount))
        elif isinstance(call, Leave):
            seat_changes.append(SeatChange(moves, "leave", call.player))
        elif isinstance(call, Applied) and call.found is None:
            effects.append(EffectUsed(moves + len(seat_changes), call.effect))
    return {"seat_changes": tuple(seat_changes), "effects": tuple(effects)}


def _calls_in(record: Record) -> tuple[Call, ...]:
    calls: list[Call] = []
    moves = 0
    for change in record.seat_changes:
        if not isinstance(change, SeatChange) or not moves <= change.after <= len(record.actions):
            raise inconsistent("record", f"{quoted(change)} is no seat change, or is out of order")
        calls += record.actions[moves : change.after]
        moves = change.after
        bought_in = BuyIn(change.player, change.amount or 0, now=True)
        calls.append(bought_in if change.kind == "buy_in" else Leave(change.player))
    calls += record.actions[moves:]
    # Effects that are out of order come out otherwise in the rerun, which refuses them.
    for number, used in enumerate(record.effects):
        if not isinstance(used, EffectUsed) or not isinstance(used.after, int):
            raise inconsistent("record", f"{quoted(used)} is not one of a record's effects")
        calls.insert(min(used.after + number, len(calls)), Applied(used.effect))
    return tuple(calls)
