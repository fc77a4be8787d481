"""A saved table: where it stood before its last deal, the calls since, and the facts they led to.

The engine's working state is no part of the format, and a save does not grow with the rounds
played. The revision that played a round reruns it, as an audit. Any later one restores its facts.
"""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from cardrules._engine.api.table import Table
from cardrules._engine.replay.history import History, history_of
from cardrules._engine.replay.restoring import CurrentFacts, SavedTurn, current_facts_of, restored
from cardrules._engine.round.cards_in_play import OutOfCards
from cardrules._engine.state import revision
from cardrules._engine.state.calls import Reseed
from cardrules._engine.views.view import build_view
from cardrules._judging.deck import deck_of
from cardrules._saving.audit import REVISION, check_length, compare, inconsistent, rerun
from cardrules._saving.codecs.base import FLAG, WHOLE, Codec, list_of, object_of, or_null
from cardrules._saving.codecs.calls import CALL
from cardrules._saving.codecs.events import EVENT, TURN_KIND
from cardrules._saving.codecs.rules import RULES
from cardrules._saving.codecs.shoe import (
    CARRIED,
    KEY,
    SHOE,
    loaded_carried,
    loaded_shoe,
    saved_carried,
    saved_shoe,
)
from cardrules._saving.codecs.values import BANKER, BANKROLLS, BET, PILE, PLAYER
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import CardRulesError

OPENING = {
    "step": WHOLE,
    "funds_checked": FLAG,
    "bankrolls": BANKROLLS,
    "bets": list_of(BET),
    "rules": RULES,
}


def saved_table(event: Codec) -> Codec:
    """The keys of a table, which formats 2 and 3 share."""
    now = object_of(
        SimpleNamespace,
        step=WHOLE,
        bankrolls=BANKROLLS,
        seats=list_of(PLAYER),
        banker=BANKER,
        cards=PILE,
        cards_left=or_null(WHOLE),
        turn=or_null(
            object_of(SavedTurn, player=PLAYER, kind=TURN_KIND, box=WHOLE, hand_index=WHOLE)
        ),
        events=list_of(event),
        last_events_from=WHOLE,
    )
    return object_of(
        SimpleNamespace,
        revision=REVISION,
        **OPENING,
        seats=list_of(PLAYER),
        banker=BANKER,
        shoe=SHOE,
        marks=CARRIED,
        calls=list_of(CALL),
        new_key=or_null(KEY),
        now=now,
    )


_SAVED = saved_table(EVENT)


def history_in(saved: Any) -> History:
    check_length(saved.calls)
    if saved.banker is not None and saved.banker not in saved.bankrolls:
        raise inconsistent("table", "the banker has no bankroll")
    source, position, to_come = loaded_shoe(saved.shoe, deck_of(saved.rules))
    same = "revision", "rules", "bankrolls", "banker", "funds_checked", "step", "bets", "calls"
    parts = {name: getattr(saved, name) for name in same}
    return History(**parts, source=source, position=position, cards_to_come=to_come)


def table_from(history: History, present: CurrentFacts) -> Table:
    if history.revision == revision.PRESENT:
        table = rerun(history, "table")
    else:
        try:
            table = restored(history, present)
            build_view(table._state, None)
            current_facts_of(table)
        except (LookupError, ValueError, OutOfCards, CardRulesError):
            raise inconsistent("table", "its events do not fit its bets and cards") from None
        for fault in _faults_in(table):
            raise inconsistent("table", fault)
    compare("table", _facts(present), _facts(current_facts_of(table)))
    return table


def _facts(present: CurrentFacts) -> dict[str, object]:
    return {**present._asdict(), "cards": PILE.write(present.cards), "seats": (*present.bankrolls,)}


def _faults_in(table: Table) -> Iterator[str]:
    """What no revision could have played, and this one could not play on from."""
    state, turn = table._state, table.turn
    for hand in state.hands:
        bettors = [player for player, _ in state.bets[hand.box].bettors]
        players = [stake.player for stake in hand.stakes]
        if players[:1] != bettors[:1] or not set(players) <= set(bettors):
            yield "a hand's stakes are not those of its box's bettors"
        if turn and not set(players) <= state.bankrolls.keys():
            yield "a bettor has no bankroll"
        if not ((hand.cards or hand.judged.facts.altered) and state.dealer_codes):
            yield "the deal is not complete"
        if (
            hand.stake_added_by is Action.SPLIT
            and len(table.boxes[hand.box].hands) <= hand.index + 1
        ):
            yield "a split has no second hand"
    if not {*state.leaving, state.banker} - {None} <= state.bankrolls.keys():
        yield "the banker, or a player who is leaving, has no bankroll"
    if turn and turn.kind is TurnKind.BANK and turn.player != state.banker:
        yield "the bank's turn is not the banker's"
    if turn and turn.kind is TurnKind.PLAY and turn.player != table.boxes[turn.box].owner:
        yield "the player in turn is not the box's owner"


def _write(table: Table) -> object:
    history = history_of(table)
    check_length(history.calls)
    now = SimpleNamespace(**current_facts_of(table)._asdict(), seats=table.bankrolls)
    saved = SimpleNamespace(**history._asdict(), shoe=saved_shoe(history), now=now)
    saved.seats, saved.marks = (
        history.bankrolls,
        saved_carried(history.carried, deck_of(history.rules)),
    )
    saved.new_key = history.new_key or None
    return _SAVED.write(saved)


def history_and_facts(saved: Any) -> tuple[History, CurrentFacts]:
    if (Reseed() in saved.calls) != bool(saved.new_key):
        raise inconsistent("table", "new_key is for a table that was reseeded, and for no other")
    for part in (saved, saved.now):
        seats = vars(part).pop("seats")
        if sorted(seats) != sorted(part.bankrolls):
            raise inconsistent("table", "the seats are not those of the players with bankrolls")
        part.bankrolls = {player: part.bankrolls[player] for player in seats}
    carried = loaded_carried(saved.marks, deck_of(saved.rules))
    history = history_in(saved)._replace(new_key=saved.new_key or b"", carried=carried)
    return history, CurrentFacts(**vars(saved.now))


TABLE = Codec(_write, lambda data: table_from(*history_and_facts(_SAVED.read(data))))
