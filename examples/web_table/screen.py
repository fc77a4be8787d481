"""What one browser is shown. A template gets a ``View`` and never the table, so it cannot leak."""

from cardrules import TableRules, TurnKind, View, events, format_money, options, view_of

from .room import CHIPS, Room
from .slips import Slip

USUAL_BET = 10


def screen_for(room: Room, browser: str, language: str) -> dict[str, object]:
    me = room.seats.get(browser)
    view = view_of(room.table, me)
    # The last round stays on the felt. A newcomer may share a name with one who played it and left.
    gone = {event.player for event in view.events if isinstance(event, events.CashedOut)}
    if me in gone:
        view = view_of(room.table)
    last_bet = room.last_bets.get(me or "")
    return {
        "me": me,
        "view": view,
        "gone": gone,
        "hands_in_turn": _hands_in_turn(view),
        "options": options(view, language=language),
        "bets": room.bets,
        "last_bet": last_bet if last_bet and last_bet.boxes else _first_bet(view.rules),
        "waiting_for": room.waiting_for(),
        "away": room.away,
        "news": room.news,
        "notices": room.notices,
        "chips": CHIPS,
    }


def _first_bet(rules: TableRules) -> Slip:
    """Small enough that a new player could bank a full table of them."""
    most_paid = max([rules.win_pays, *map(rules.pay_for, rules.ranking + rules.bonuses)])
    share = CHIPS // (most_paid * max(rules.max_boxes - 1, 1))
    return Slip(format_money(max(min(USUAL_BET, share), rules.min_bet)))


def _hands_in_turn(view: View) -> list[tuple[int, int]]:
    if (turn := view.turn) is None or turn.kind is TurnKind.BANK:
        return []
    linked = [(turn.box + 1, 0)] if turn.kind is TurnKind.SWITCH else []
    return [(turn.box, turn.hand_index), *linked]
