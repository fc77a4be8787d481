"""The computer players. Each decides from its own view, and so knows no more than a person."""

from collections.abc import Callable
from functools import lru_cache

from cardrules import (
    Action,
    Money,
    Score,
    Table,
    TableRules,
    TurnKind,
    UnsupportedRules,
    View,
    buy_in,
    options,
    pass_bank,
    play,
    score,
    view_of,
)
from cardrules._cli.common.answers import smallest_bet
from cardrules._cli.game.betting import can_bank, can_bet, next_banker
from cardrules._cli.game.seats import computers_at

_BUY_IN_IN_SMALLEST_BETS = 100
_TARGET_CHANCE_TO_RAISE = 1 / 5
_BUST_CHANCE_TO_STAND = 1 / 2


def computer_move(table: Table) -> Table | None:
    """The table after a computer acts, passes the bank or buys in; ``None`` if none needs to."""
    computers = computers_at(table)
    if table.turn:
        if table.turn.player not in computers:
            return None
        action, amount = decide(view_of(table, table.turn.player))
        return play(table, action, amount=amount)
    if table.banker in computers and not can_bank(table, table.banker):
        return pass_bank(table, next_banker(table))
    for name in computers:
        if name != table.banker and not can_bet(table, name):
            return buy_in(table, name, _BUY_IN_IN_SMALLEST_BETS * smallest_bet(table.rules))
    return None


def decide(view: View) -> tuple[Action, Money | None]:
    """The action for the turn, and its amount."""
    assert view.turn
    rules, hand, kind = view.rules, view.hand, view.turn.kind
    if kind is not TurnKind.BANK and (chart := basic_strategy_if_any(rules)):
        return chart(view), None
    if kind is TurnKind.RAISE:
        if _chance(view, lambda after: after.total == rules.target) < _TARGET_CHANCE_TO_RAISE:
            return Action.DECLINE, None
        most = next(option.cost for option in options(view) if option.action is Action.ACCEPT)
        return Action.ACCEPT, min(hand.stake, most)
    draws = hand.total < rules.dealer_stands_on
    if kind is TurnKind.PLAY:
        draws = draws and _chance(view, lambda after: after.bust) < _BUST_CHANCE_TO_STAND
    preferred = [Action.HIT] if draws else []
    preferred += [Action.DECLINE, Action.STAND, Action.HIT]
    return next(action for action in preferred if action in view.legal_actions), None


def _chance(view: View, happens: Callable[[Score], bool]) -> float:
    """The chance that one more of the unseen cards gives the hand such a score."""
    held, unseen = [card for card in view.hand.cards if card], view.unseen
    ways = sum(count for card, count in unseen.items() if happens(score(view.rules, [*held, card])))
    return ways / max(sum(unseen.values()), 1)


@lru_cache(maxsize=1)
def basic_strategy_if_any(rules: TableRules) -> Callable[[View], Action] | None:
    try:
        from cardrules.analysis import basic_strategy

        return basic_strategy(rules)
    except (ModuleNotFoundError, UnsupportedRules):
        return None
