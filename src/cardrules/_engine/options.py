"""A turn's buttons, worked out from a view alone."""

from fractions import Fraction

from attrs import frozen

from cardrules._engine.choices import Refusal, price_of, refusal_of
from cardrules._engine.decision import Decision
from cardrules._engine.hands import Turn
from cardrules._engine.offers import OFFERS
from cardrules._engine.state import Stake
from cardrules._engine.view import View, require_view, story_of
from cardrules._judging.allowed_actions import offered_actions
from cardrules._judging.judge import judge_of
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CODES, Card
from cardrules._values.money import Money

_CENT = Fraction(1, 100)


@frozen(slots=False)
class Option:
    """One button of a turn."""

    action: Action
    label: str
    """The table's own word for it."""
    cost: Money
    """What it takes from the bankroll by default, or would take if it could be played."""
    least: Money | None = None
    """Where ``play`` takes an ``amount`` up to ``cost``: one chip, or without chips one cent."""
    box: int | None = None
    """The box that the action is aimed at, where the player chooses one."""
    refusal: Refusal | None = None
    """What ``play`` would raise, or ``None`` if the action is legal."""


def options(view: View) -> tuple[Option, ...]:
    """Each button that the turn has under these rules, legal or not.

    It is empty unless it is this player's turn.
    """
    require_view(view)
    if view.turn is None or not view.legal_actions:
        return ()
    decision = decision_in(view, view.turn)
    return tuple([_option(decision, action, view.legal_actions) for action in _buttons(decision)])


def decision_in(view: View, turn: Turn[Card | None]) -> Decision:
    judge, box, hand = judge_of(view.rules), view.boxes[turn.box], turn.hand
    stake, raised_free = Stake(turn.player, hand.stake, hand.free_stake), False
    if turn.kind is TurnKind.FOLLOW and any(each.free_stake for each in box.hands):
        # Only the events tell a back bettor's free stake, and who paid for the owner's raise.
        told = story_of(view).boxes[turn.box][turn.hand_index]
        stake = next(stake for stake in told.stakes if stake.player == turn.player)
        raised_free = told.raised_free
    elif turn.player != box.owner:
        stake = Stake(turn.player, hand.behind[turn.player])
    showing = judge.showing[bytes([CODES[card] for card in view.dealer.cards if card])]
    return Decision(
        view.rules,
        turn.kind,
        judge.hand_of(hand.cards, split=hand.from_split, doubles=hand.doubles),
        judge.situations[len(box.hands), showing.ace_up],
        stake,
        view.bankrolls[turn.player] if view.funds_checked else None,
        raised_free,
    )


def _buttons(decision: Decision) -> tuple[Action, ...]:
    offer = OFFERS.get(decision.kind)
    return (offer.action, Action.DECLINE) if offer else offered_actions(decision.rules)


def _option(decision: Decision, action: Action, legal: tuple[Action, ...]) -> Option:
    cost, or_less = price_of(decision, action)
    least = min(cost, decision.rules.chip or _CENT) if or_less else None
    refusal = None if action in legal else refusal_of(decision, action, legal)
    return Option(action, decision.rules.term(action), cost, least, None, refusal)
