"""What one browser is shown. A template gets a ``View`` and never the table, so it cannot leak."""

from cardrules import TurnKind, View, events, format_money, options, view_of

from .room import CHIPS, Room
from .slips import Slip

USUAL_BET = 10


def screen_for(room: Room, browser: str) -> dict[str, object]:
    me = room.seats.get(browser)
    view = view_of(room.table, me)
    # The last round stays on the felt. A newcomer may share a name with one who played it and left.
    gone = {event.player for event in view.events if isinstance(event, events.CashedOut)}
    if me in gone:
        view = view_of(room.table)
    first_bet = Slip(format_money(max(USUAL_BET, view.rules.min_bet)))
    return {
        "me": me,
        "view": view,
        "options": options(view),
        "gone": gone,
        "hands_in_turn": _hands_in_turn(view),
        "bets": room.bets,
        "last_bet": room.last_bets.get(me, first_bet) if me else None,
        "waiting_for": room.waiting_for(),
        "away": room.away,
        "news": room.news,
        "notice": room.notice,
        "chips": CHIPS,
    }


def _hands_in_turn(view: View) -> list[tuple[int, int]]:
    if (turn := view.turn) is None or turn.kind is TurnKind.BANK:
        return []
    linked = [(turn.box + 1, 0)] if turn.kind is TurnKind.SWITCH else []
    return [(turn.box, turn.hand_index), *linked]
