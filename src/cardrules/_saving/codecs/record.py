"""A saved record."""

from typing import Any

from cardrules._engine.state import revision
from cardrules._saving.audit import REVISION, check_length
from cardrules._saving.codecs.base import (
    FLAG,
    WHOLE,
    Codec,
    list_of,
    object_of,
    one_spelling_of,
    or_null,
)
from cardrules._saving.codecs.calls import PLAY
from cardrules._saving.codecs.effects import EFFECT
from cardrules._saving.codecs.events import RESULT
from cardrules._saving.codecs.rules import RULES
from cardrules._saving.codecs.values import BANKER, BANKROLLS, BET, CARD, MONEY, PLAYER
from cardrules._saving.record import EffectUsed, Record, SeatChange, replay

PARTS = {
    "step": WHOLE,
    "funds_checked": FLAG,
    "bankrolls": BANKROLLS,
    "bets": list_of(BET),
    "cards": list_of(CARD),
    "hands": list_of(list_of(CARD)),
    "dealer": list_of(CARD),
    "results": list_of(RESULT),
    "void": FLAG,
    "rules": RULES,
}


def record_from(**parts: Any) -> Record:
    record = Record(**parts)
    if record.revision == revision.PRESENT:
        replay(record)
    return record


_SEAT_CHANGE = object_of(
    SeatChange,
    after=WHOLE,
    kind=one_spelling_of(("buy_in", "leave"), "buy_in or leave"),
    player=PLAYER,
    amount=or_null(MONEY),
)
_SAVED = object_of(
    record_from,
    revision=REVISION,
    **PARTS,
    actions=list_of(PLAY),
    seat_changes=list_of(_SEAT_CHANGE),
    banker=BANKER,
    bank_out_of_cards=FLAG,
    effects=list_of(object_of(EffectUsed, after=WHOLE, effect=EFFECT)),
    follows_effects=FLAG,
    private=FLAG,
)


def _write(record: Record) -> object:
    check_length((*record.actions, *record.seat_changes, *record.effects))
    return _SAVED.write(record)


RECORD = Codec(_write, _SAVED.read)
