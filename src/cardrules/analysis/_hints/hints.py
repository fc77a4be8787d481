"""Odds in mid-round, from the cards that one player has not seen."""

from cardrules._engine.views.view import View, require_view
from cardrules._judging.dealer import Ending
from cardrules._values.action import Action
from cardrules.analysis._hints.position import ROUNDING, Position
from cardrules.analysis._hints.turn_values import turn_values


def action_values(view: View) -> dict[Action, float]:
    """Return each legal action's expected result for the hand in turn, in opening bets.

    Later decisions are taken to be the best. For insurance the values are those of the insurance
    bet alone, so ``DECLINE`` is 0, and for a switch those of both boxes together. The result is
    empty unless it is this player's turn. Cards that effects have shown to the player are used.

    Raises ``UnsupportedRules`` if there is no exact answer.
    """
    require_view(view)
    if not view.legal_actions:
        return {}
    position = Position(view)
    values = turn_values(position)
    return {action: float(values[action] / position.chance) for action in view.legal_actions}


def dealer_odds(view: View) -> dict[int | str, float]:
    """Return the chance of each way that the dealer's hand can end, if it is drawn out now.

    A key is a total, a hand class's name such as ``"natural"``, or ``"bust"``. What cannot happen,
    such as a natural after a peek, is left out.

    Raises ``IllegalAction`` between rounds, and ``UnsupportedRules`` if there is no exact answer.
    """
    require_view(view)
    position = Position(view)
    shoe, ranking = position.shoe, view.rules.ranking
    shoe.check_lasts(points_drawn=0)

    def name(ending: Ending) -> int | str:
        if ending.tier < len(ranking):
            return ranking[ending.tier].name
        return "bust" if ending.bust else ending.total

    odds: dict[int | str, float] = {}
    chances = shoe.dealer_odds(position.nothing_held)[0, 0]
    for ending, chance in zip(shoe.game.endings.all, chances, strict=True):
        if chance > ROUNDING and not (ending.natural and position.peek_failed):
            odds[name(ending)] = odds.get(name(ending), 0) + float(chance / position.chance)
    return odds
