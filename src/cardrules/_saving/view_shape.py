"""A saved view: its attributes, laid out for a browser. It is made from the view alone."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from attrs import evolve

from cardrules._engine.state.hands import Box, DealerHand, Hand, Turn
from cardrules._engine.views.view import View, rules_of_round, story_of
from cardrules._judging.deck import deck_of
from cardrules._judging.result import Result
from cardrules._saving.audit import codes_in, compare, inconsistent
from cardrules._saving.call_shapes import CALL
from cardrules._saving.effect_shapes import marked
from cardrules._saving.event_shapes import ACTION, EVENT, RESULT, SEEN_CARD, TURN_KIND
from cardrules._saving.plain_values import (
    BANKER,
    BANKROLLS,
    BET,
    CARD,
    IN_ORDER,
    MONEY,
    PILE,
    PLAYER,
)
from cardrules._saving.rules_shape import RULES
from cardrules._saving.shapes import (
    FLAG,
    SIGNED,
    WHOLE,
    Shape,
    list_of,
    map_of,
    object_of,
    or_null,
)
from cardrules._saving.view_checks import contradictions_in
from cardrules._values.action import TurnKind
from cardrules._values.cards import Card
from cardrules._values.errors import InvalidCard
from cardrules.events import Event

_CARDS_AND_TOTAL = {"cards": list_of(SEEN_CARD), "total": SIGNED, "soft": FLAG, "bust": FLAG}
_HAND = object_of(
    Hand,
    **_CARDS_AND_TOTAL,
    stake=MONEY,
    free_stake=MONEY,
    behind=IN_ORDER,
    doubles=WHOLE,
    from_split=FLAG,
)
_TURN = object_of(Turn, player=PLAYER, kind=TURN_KIND, box=WHOLE, hand_index=WHOLE, hand=_HAND)
_ATTRIBUTES = {
    "player": or_null(PLAYER),
    "step": WHOLE,
    "funds_checked": FLAG,
    "bankrolls": BANKROLLS,
    "boxes": list_of(object_of(Box, owner=PLAYER, bet=BET, hands=list_of(_HAND))),
    "dealer": object_of(DealerHand, **_CARDS_AND_TOTAL),
    "turn": or_null(_TURN),
    "legal_actions": list_of(ACTION),
    "results": list_of(RESULT),
    "events": list_of(EVENT),
    "unseen": map_of(CARD, WHOLE),
    "rules": RULES,
}
PARTS = {**_ATTRIBUTES, "last_events_from": WHOLE, "discards": PILE, "round_in_shoe": FLAG}


def view_from(
    *,
    events: tuple[Event, ...],
    last_events_from: int,
    results: tuple[Result, ...],
    unseen: Mapping[Card, int],
    discards: tuple[Card, ...],
    **rest: Any,
) -> View:
    seen = codes_in("view", deck_of(rest["rules"]), discards)
    view = View(events=events, last_call=last_events_from, discards=seen, **rest)
    view = _with_what_goes_without_saying(view)
    for contradiction in contradictions_in(view):
        raise inconsistent("view", contradiction)
    try:
        found = {"results": view.results, "unseen": view.unseen}
    except InvalidCard:
        raise inconsistent("view", "a custom card is not one of the rules'") from None
    compare("view", {"results": results, "unseen": unseen}, found)
    return view


def _with_what_goes_without_saying(view: View) -> View:
    """A saved hand does not repeat what the rules say of its total, or the events of its cards."""
    halves = rules_of_round(view).half_points
    try:
        story = story_of(view)
    except LookupError:
        cause = "an event is about a hand or a wager that is not on the table"
        raise inconsistent("view", cause) from None
    altered = {
        (box, index)
        for box, hands in enumerate(story.boxes)
        for index, hand in enumerate(hands)
        if hand.altered
    }

    def whole(hand: Hand[Any], *place: int) -> Hand[Any]:
        return evolve(hand, half_points=halves, altered=place in altered)

    boxes = tuple(
        evolve(box, hands=tuple(whole(hand, number, index) for index, hand in enumerate(box.hands)))
        for number, box in enumerate(view.boxes)
    )
    dealer = evolve(view.dealer, half_points=halves, altered=story.dealer.altered)
    if (turn := view.turn) and turn.kind is TurnKind.BANK:
        turn = evolve(turn, hand=evolve(turn.hand, half_points=halves, altered=dealer.altered))
    elif turn:
        turn = evolve(turn, hand=whole(turn.hand, turn.box, turn.hand_index))
    return evolve(view, boxes=boxes, dealer=dealer, turn=turn)


_SAVED_VIEW = object_of(
    view_from,
    **PARTS,
    leaving=list_of(PLAYER),
    banker=BANKER,
    opening_bankrolls=IN_ORDER,
    calls=list_of(CALL),
    next_cards=list_of(SEEN_CARD),
    carried=or_null(list_of(marked(SEEN_CARD))),
    hidden_discards=WHOLE,
)


def _write(view: View) -> object:
    saved = SimpleNamespace(
        **{name: getattr(view, name) for name in _ATTRIBUTES},
        leaving=view.leaving,
        banker=view.banker,
        opening_bankrolls=view._opening_bankrolls,
        calls=view._calls,
        next_cards=view.next_cards,
        carried=view._carried,
        hidden_discards=view._hidden_discards,
        last_events_from=view._last_call,
        discards=deck_of(view.rules).cards_of(view._discards),
        round_in_shoe=view._round_in_shoe,
    )
    return _SAVED_VIEW.write(saved)


VIEW = Shape(_write, _SAVED_VIEW.read)
