"""Playing a saved round again, to check that it leads where the save says."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from cardrules._engine.api.table import Table
from cardrules._engine.replay.history import History, tables_from
from cardrules._engine.state import revision
from cardrules._saving.codecs.base import WHOLE, Codec
from cardrules._shoe.deck import Deck
from cardrules._values.cards import Card
from cardrules._values.errors import (
    BadValue,
    CardRulesError,
    InvalidCard,
    InvalidRecord,
    ShoeExhausted,
)
from cardrules._values.wording import printable

MAX_SAVED_CALLS = 100_000
"""More than a table allows, since a round that reaches its limit must still be finished."""


def _read_revision(data: object) -> int:
    if not 1 <= (played_by := int(WHOLE.read(data))) <= revision.PRESENT:
        raise BadValue(f"must be from 1 to {revision.PRESENT}, not {played_by}")
    return played_by


REVISION = Codec(WHOLE.write, _read_revision)


def inconsistent(noun: str, cause: str) -> InvalidRecord:
    return InvalidRecord(
        "inconsistent_save", f"this {noun} does not add up: {cause}; use an unchanged copy"
    )


def events_do_not_fit(noun: str) -> InvalidRecord:
    return inconsistent(noun, "an event is about a hand or a wager that is not on the table")


def check_length(calls: Sequence[object]) -> None:
    if len(calls) > MAX_SAVED_CALLS:
        raise InvalidRecord(
            "too_large",
            f"a save may hold at most {MAX_SAVED_CALLS:,} calls: use an unchanged copy",
        )


def codes_in(noun: str, deck: Deck, cards: Sequence[Card]) -> bytes:
    try:
        return deck.checked_codes(cards) if cards else b""
    except InvalidCard as error:
        raise inconsistent(noun, error.message.rpartition(": ")[0]) from None


def rerun(history: History, noun: str) -> Table:
    """The table that the history leads to."""
    check_length(history.calls)
    if history.funds_checked and min(history.bankrolls.values(), default=0) < 0:
        raise inconsistent(noun, "funds are checked, yet a bankroll is below 0")
    made = 0
    try:
        for table in tables_from(history):
            last, made = table, made + 1
    except ShoeExhausted:
        raise inconsistent(noun, "the round needs more cards than it lists") from None
    except CardRulesError as refusal:
        number = made - bool(history.bets)
        call = f"call {number} after the deal" if number else "the deal"
        raise inconsistent(noun, f"{call} is refused ({refusal})") from None
    return last


def compare(noun: str, claimed: Mapping[str, object], found: Mapping[str, object]) -> None:
    """Name the first thing that is not as it was claimed to be."""
    for name, truth in found.items():
        claim = claimed[name]
        if isinstance(claim, list):
            claim = tuple(claim)
        if claim != truth:
            if isinstance(claim, tuple) and isinstance(truth, tuple):
                claim, truth = next(
                    pair for pair in zip_longest(claim, truth) if pair[0] != pair[1]
                )
            shown = _shown if _shown(claim) != _shown(truth) else _shown_in_full
            raise inconsistent(
                noun, f"under {name} it has {shown(claim)}, where play gives {shown(truth)}"
            )


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_shown, value[:20]))
    return "nothing" if value is None else printable(str(value)[:200])


def _shown_in_full(value: object) -> str:
    """For values that differ in a part that they do not print."""
    parts = (f"{name}={getattr(value, name)}" for name in getattr(value, "__match_args__", ()))
    return printable((", ".join(parts) or repr(value))[:1000])
