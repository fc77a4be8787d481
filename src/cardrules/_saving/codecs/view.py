"""A saved view: its attributes, laid out for a browser. It is made from the view alone."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from attrs import asdict

from cardrules._engine.state.hands import Box, DealerHand, Hand, Turn
from cardrules._engine.state.wagers import Wager
from cardrules._engine.views.view import View
from cardrules._judging.deck import deck_of
from cardrules._saving.audit import codes_in, compare, events_do_not_fit, inconsistent
from cardrules._saving.codecs.base import (
    FLAG,
    SIGNED,
    TEXT,
    WHOLE,
    Codec,
    list_of,
    map_of,
    object_of,
    or_null,
)
from cardrules._saving.codecs.calls import CALL
from cardrules._saving.codecs.effects import known_card
from cardrules._saving.codecs.events import ACTION, EVENT, RESULT, SEEN_CARD, TURN_KIND
from cardrules._saving.codecs.rules import RULES
from cardrules._saving.codecs.values import (
    BANKER,
    BANKROLLS,
    BET,
    CARD,
    IN_ORDER,
    MONEY,
    PILE,
    PLAYER,
)
from cardrules._saving.view_checks import contradictions_in
from cardrules._values.errors import InvalidCard

CARDS_AND_TOTAL = {"cards": list_of(SEEN_CARD), "total": SIGNED, "soft": FLAG, "bust": FLAG}
STAKES = {
    "stake": MONEY,
    "free_stake": MONEY,
    "behind": IN_ORDER,
    "doubles": WHOLE,
    "from_split": FLAG,
}
_HOW_IT_LIES = {"half_points": FLAG, "altered": FLAG, "face_down": list_of(WHOLE)}
_HAND = object_of(Hand, **CARDS_AND_TOTAL, **STAKES, **_HOW_IT_LIES)
_WAGER = object_of(
    Wager,
    player=PLAYER,
    name=TEXT,
    hand_index=WHOLE,
    stake=MONEY,
    free_stake=MONEY,
    result=or_null(RESULT),
)
BOX = {"owner": PLAYER, "bet": BET}
TURN = {"player": PLAYER, "kind": TURN_KIND, "box": WHOLE, "hand_index": WHOLE}

SINCE_FORMAT_1 = {
    "player": or_null(PLAYER),
    "step": WHOLE,
    "funds_checked": FLAG,
    "bankrolls": BANKROLLS,
    "legal_actions": list_of(ACTION),
    "results": list_of(RESULT),
    "unseen": map_of(CARD, WHOLE),
    "rules": RULES,
    "last_events_from": WHOLE,
    "discards": PILE,
    "round_in_shoe": FLAG,
}
SINCE_FORMAT_2 = {
    "leaving": list_of(PLAYER),
    "banker": BANKER,
    "opening_bankrolls": IN_ORDER,
    "calls": list_of(CALL),
    "next_cards": list_of(SEEN_CARD),
    "carried": or_null(list_of(known_card(SEEN_CARD))),
    "hidden_discards": WHOLE,
}
_PARTS = {
    "boxes": list_of(object_of(Box, **BOX, hands=list_of(_HAND), wagers=list_of(_WAGER))),
    "dealer": object_of(DealerHand, **CARDS_AND_TOTAL, **_HOW_IT_LIES),
    "turn": or_null(object_of(Turn, **TURN, hand=_HAND)),
    "events": list_of(EVENT),
    "round_banker": BANKER,
    "round_rules": or_null(RULES),
    **SINCE_FORMAT_1,
    **SINCE_FORMAT_2,
}
_SAVED = object_of(dict, **_PARTS)
_DERIVED = "results", "unseen", "round_banker", "round_rules"
"""A view works these out for itself. They are saved for a browser, which cannot."""


def view_from(parts: Mapping[str, Any]) -> View:
    """The view that a save's keys describe, not yet checked."""
    fields = {name: part for name, part in parts.items() if name not in _DERIVED}
    fields["discards"] = codes_in("view", deck_of(parts["rules"]), parts["discards"])
    return View(**fields)


def checked(view: View, parts: Mapping[str, Any]) -> View:
    try:
        for contradiction in contradictions_in(view):
            raise inconsistent("view", contradiction)
        found = _derived_from(view)
    except LookupError:
        raise events_do_not_fit("view") from None
    except InvalidCard:
        raise inconsistent("view", "a custom card is not one of the rules'") from None
    compare("view", parts, {name: found[name] for name in found if name in parts})
    return view


def _derived_from(view: View) -> dict[str, object]:
    found = {name: getattr(view, name) for name in _DERIVED}
    return found | {"round_rules": None if view.round_rules == view.rules else view.round_rules}


def _write(view: View) -> object:
    parts = {name.lstrip("_"): part for name, part in asdict(view, recurse=False).items()}
    parts["discards"] = deck_of(view.rules).cards_of(view._discards)
    return _SAVED.write(SimpleNamespace(**parts, **_derived_from(view)))


def _read(data: object) -> View:
    parts = _SAVED.read(data)
    return checked(view_from(parts), parts)


VIEW = Codec(_write, _read)
