"""Format 1's tables, views and records, read into today's values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from cardrules import events
from cardrules._engine.api.table import Table
from cardrules._engine.replay.restoring import CurrentFacts
from cardrules._engine.state.calls import BuyIn, Call, CashOut, ChangeRules, Move, Stack
from cardrules._engine.views.view import View
from cardrules._saving.audit import compare, inconsistent
from cardrules._saving.codecs import record as record_codec
from cardrules._saving.codecs import table as table_codec
from cardrules._saving.codecs.base import FLAG, WHOLE, list_of, object_of, one_of, option, or_null
from cardrules._saving.codecs.calls import MOVE
from cardrules._saving.codecs.rules import RULES
from cardrules._saving.codecs.shoe import SHUFFLED_PARTS, STACKED, ShuffledShoe
from cardrules._saving.codecs.values import BANKROLLS, MONEY, PILE, PLAYER
from cardrules._saving.format_1.round import OldRound
from cardrules._saving.format_2.reader import OLD_VIEW_PARTS, old_table, old_view
from cardrules._saving.record import Record
from cardrules._values.action import Action
from cardrules._values.errors import BadValue
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, simplest

_REVISION = 1

_SAVED_TABLE = object_of(
    SimpleNamespace,
    **table_codec.OPENING,
    shoe=one_of(shuffled=option(ShuffledShoe, **SHUFFLED_PARTS), stacked=STACKED),
    calls=list_of(
        one_of(
            play=(Move, MOVE),
            buy_in=option(events.BoughtIn, player=PLAYER, amount=MONEY),
            cash_out=option(events.CashedOut, player=PLAYER, amount=MONEY),
            change_rules=option(events.RulesChanged, before=RULES, after=RULES),
        )
    ),
    ends_with_stack=FLAG,
    now=object_of(
        SimpleNamespace,
        step=WHOLE,
        bankrolls=BANKROLLS,
        cards=PILE,
        cards_left=or_null(WHOLE),
        to_act=or_null(PLAYER),
        nets=list_of(MONEY),
    ),
)
_SAVED_VIEW = object_of(dict, **OLD_VIEW_PARTS)
_SAVED_RECORD = object_of(dict, **record_codec.PARTS, actions=list_of(MOVE))


def read_table(data: object) -> Table:
    saved = _SAVED_TABLE.read(data)
    now, moves = saved.now, [call for call in saved.calls if isinstance(call, Move)]
    hosting = [call for call in saved.calls if not isinstance(call, Move)]
    saved.calls = (*moves, *_calls_in(hosting, saved.ends_with_stack))
    saved.revision, saved.banker = _REVISION, None
    history = table_codec.history_in(saved)
    if len(saved.bets) > saved.rules.max_boxes:
        raise inconsistent("table", "it has more bets than boxes")
    try:
        played = OldRound(history, moves)
    except BadValue as fault:
        raise inconsistent("table", str(fault)) from None
    stream, bankrolls = (*played.events, *hosting), played.bankrolls
    for event in hosting:
        if isinstance(event, events.BoughtIn):
            bankrolls[event.player] = simplest(bankrolls.get(event.player, 0) + event.amount)
        elif isinstance(event, events.CashedOut):
            bankrolls.pop(event.player, None)
    found = {
        "step": saved.step + bool(saved.bets) + len(moves),
        "bankrolls": bankrolls,
        "to_act": played.turn and played.turn.player,
        "nets": tuple(e.result.net for e in stream if isinstance(e, events.WagerSettled)),
    }
    compare("table", vars(now), found)
    last_from = len(stream) - 1 if hosting else played.last_events_from
    last_from = len(stream) if saved.ends_with_stack else last_from
    present = CurrentFacts(
        step=now.step,
        bankrolls=bankrolls,
        banker=None,
        cards=now.cards,
        cards_left=now.cards_left,
        turn=played.turn,
        events=stream,
        last_events_from=last_from,
    )
    return old_table(history, present)


def read_view(data: object) -> View:
    parts: dict[str, Any] = _SAVED_VIEW.read(data)
    ends_with_stack = 0 < parts["last_events_from"] == len(parts["events"])
    calls = _calls_in(parts["events"], ends_with_stack)
    opening = _before(parts["events"], parts["bankrolls"])
    return old_view(
        parts | {"calls": calls, "leaving": (), "banker": None, "opening_bankrolls": opening}
    )


def read_record(data: object) -> Record:
    return record_codec.record_from(**_SAVED_RECORD.read(data), revision=_REVISION)


def _before(stream: Iterable[events.Event], bankrolls: Mapping[str, Money]) -> Mapping[str, Money]:
    """The bankrolls before these events."""
    before = defaultdict(int, bankrolls)
    for event in stream:
        match event:
            case events.StakePlaced(player, amount=amount) | events.CashedOut(player, amount):
                before[player] += amount
            case events.BoughtIn(player, amount):
                before[player] -= amount
            case events.WagerSettled(result):
                before[result.player] -= result.stake + result.net
    return FrozenMap((player, simplest(amount)) for player, amount in before.items())


def _calls_in(stream: Iterable[events.Event], ends_with_stack: bool) -> tuple[Call, ...]:
    """The calls that made these events, which format 1 did not record."""
    calls: list[Call] = []
    for event in stream:
        match event, calls[-1:]:
            case events.ActionTaken(player=player, action=action), _:
                calls.append(Move(player, action))
            case events.StakePlaced(amount=cost), [
                Move(action=Action.INSURE | Action.DOUBLE) as move
            ]:
                calls[-1] = move._replace(amount=cost or None)
            case events.BoughtIn(player, amount), _:
                calls.append(BuyIn(player, amount))
            case events.CashedOut(player), _:
                calls.append(CashOut(player))
            case events.RulesChanged(after=rules), _:
                calls.append(ChangeRules(rules))
    return (*calls, Stack()) if ends_with_stack else tuple(calls)
