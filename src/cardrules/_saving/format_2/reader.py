"""Format 2's tables and views, read into today's values. Its records need no change."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar

from attrs import evolve

from cardrules import events
from cardrules._engine.api.table import Table
from cardrules._engine.replay.history import History
from cardrules._engine.replay.restoring import CurrentFacts
from cardrules._engine.state.event_reader import TrackedHand
from cardrules._engine.state.hands import Box, DealerHand, Hand, Turn
from cardrules._engine.state.wagers import wagers_by_box
from cardrules._engine.views.view import View, first_rules
from cardrules._saving.audit import events_do_not_fit
from cardrules._saving.codecs import table as table_codec
from cardrules._saving.codecs import view as view_codec
from cardrules._saving.codecs.base import WHOLE, Codec, list_of, object_of, one_of, option, or_null
from cardrules._saving.codecs.events import ACTION, EVENT_TYPES
from cardrules._saving.codecs.values import CARD, PLAYER
from cardrules._saving.format_2.events import OldEvents
from cardrules._values.action import TurnKind
from cardrules._values.errors import InvalidCard

AnyHand = TypeVar("AnyHand", Hand[Any], DealerHand[Any])


def _without_indexes(event: type, **parts: Codec) -> tuple[type, Codec]:
    return event, object_of(partial(event, indexes=()), **parts, cards=list_of(CARD))


_EVENT = one_of(
    **{name: each for name, each in EVENT_TYPES.items() if name != "round_started"}
    | {
        "cards_turned_over": _without_indexes(events.CardsTurnedOver, box=WHOLE),
        "draws_turned_over": _without_indexes(events.DrawsTurnedOver, box=WHOLE, hand_index=WHOLE),
        "dealer_turned_over": _without_indexes(events.DealerTurnedOver),
        "action_taken": option(
            events.ActionTaken, player=PLAYER, box=WHOLE, hand_index=WHOLE, action=ACTION
        ),
    }
)
_HAND = object_of(Hand, **view_codec.CARDS_AND_TOTAL, **view_codec.STAKES)
OLD_VIEW_PARTS = {
    "boxes": list_of(object_of(Box, **view_codec.BOX, hands=list_of(_HAND))),
    "dealer": object_of(DealerHand, **view_codec.CARDS_AND_TOTAL),
    "turn": or_null(object_of(Turn, **view_codec.TURN, hand=_HAND)),
    "events": list_of(_EVENT),
    **view_codec.SINCE_FORMAT_1,
}
_SAVED_VIEW = object_of(dict, **OLD_VIEW_PARTS, **view_codec.SINCE_FORMAT_2)
_SAVED_TABLE = table_codec.saved_table(_EVENT)
_DOES_NOT_FIT = LookupError, ValueError, InvalidCard


def read_table(data: object) -> Table:
    return old_table(*table_codec.history_and_facts(_SAVED_TABLE.read(data)))


def read_view(data: object) -> View:
    return old_view(_SAVED_VIEW.read(data))


def old_table(history: History, present: CurrentFacts) -> Table:
    reader = OldEvents(
        history.rules,
        boxes=len(history.bets) * history.rules.boxes_per_bet,
        carried=history.carried and history.carried.top,
        bankrolls=history.bankrolls if history.funds_checked else None,
        banker=history.banker,
    )
    try:
        completed, last_events_from = reader.completed(present.events, present.last_events_from)
    except _DOES_NOT_FIT:
        raise events_do_not_fit("table") from None
    present = present._replace(events=completed, last_events_from=last_events_from)
    return table_codec.table_from(history, present)


def old_view(parts: Mapping[str, Any]) -> View:
    try:
        view = _completed(view_codec.view_from(parts))
    except _DOES_NOT_FIT:
        raise events_do_not_fit("view") from None
    return view_codec.checked(view, parts)


def _completed(view: View) -> View:
    reader = OldEvents(
        view.round_rules,
        boxes=len(view.boxes),
        carried=view._carried,
        bankrolls=view._opening_bankrolls if view.funds_checked else None,
        banker=view.round_banker,
    )
    completed, last_events_from = reader.completed(view.events, view._last_events_from)

    def whole(hand: AnyHand, tracked: TrackedHand) -> AnyHand:
        halves = first_rules(view).half_points
        return evolve(
            hand, half_points=halves, altered=tracked.altered, face_down=tracked.face_down
        )

    boxes = []
    for box, hands, wagers in zip(
        view.boxes, reader.boxes, wagers_by_box(completed, len(view.boxes)), strict=True
    ):
        pairs = zip(box.hands, hands, strict=True)
        boxes.append(evolve(box, hands=tuple(whole(*pair) for pair in pairs), wagers=wagers))
    if turn := view.turn:
        is_banks = turn.kind is TurnKind.BANK
        in_turn = reader.dealer if is_banks else reader.boxes[turn.box][turn.hand_index]
        turn = evolve(turn, hand=whole(turn.hand, in_turn))
    return evolve(
        view,
        boxes=tuple(boxes),
        dealer=whole(view.dealer, reader.dealer),
        turn=turn,
        events=completed,
        last_events_from=last_events_from,
    )
