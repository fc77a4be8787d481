"""What the player in turn may choose: the rules' actions, less those that they cannot pay for."""

from cardrules._engine.decision import FREE, Decision, Price, decision_on, situation_of
from cardrules._engine.hand_actions import price_on_hand
from cardrules._engine.offers import OFFERS
from cardrules._engine.opening_bets import check_chips
from cardrules._engine.state import LiveHand, State
from cardrules._judging.allowed_actions import PLAYING_ACTIONS, objection
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import IllegalAction, InvalidBet
from cardrules._values.money import Money, format_money, to_amount
from cardrules._values.wording import listed


def legal_in(decision: Decision) -> tuple[Action, ...]:
    if offer := OFFERS.get(decision.kind):
        return offer.answers(decision)
    allowed = decision.hand.actions[decision.situation]
    return tuple(action for action in allowed if decision.can_pay(price_of(decision, action).cost))


def actions_on_hand(state: State, hand: LiveHand) -> tuple[Action, ...]:
    """``legal_in`` for a hand's owner, without the prices when none could be too high."""
    owner = hand.stakes[0]
    if not state.funds_checked or owner.real + owner.free <= state.bankrolls[owner.player]:
        return hand.state.actions[situation_of(state, hand)]
    return legal_in(decision_on(state, TurnKind.PLAY, hand, owner))


def price_of(decision: Decision, action: Action) -> Price:
    if offer := OFFERS.get(decision.kind):
        return offer.price(decision) if action is offer.action else FREE
    return price_on_hand(decision, action)


def chosen_cost(decision: Decision, action: Action, amount: object) -> Money:
    """What a legal action costs: the amount that the player gave, if the rules allow it."""
    most, or_less = price_of(decision, action)
    if amount is None or (type(amount) is type(most) and amount == most):
        return most
    word = decision.rules.term(action)
    chosen = to_amount(amount, f"the amount to {word}", zero_allowed=not most)
    if chosen == most:
        return most
    if not or_less:
        raise InvalidBet(
            "amount_not_open", f"to {word} costs {format_money(most)} here: leave the amount out"
        )
    if chosen > most:
        raise InvalidBet(
            "above_maximum" if decision.can_pay(chosen) else "insufficient_funds",
            f"cannot {word} for {format_money(chosen)}: stake at most {format_money(most)}",
        )
    check_chips(chosen, decision.rules.chip, "an amount")
    return chosen


def refusal_of(decision: Decision, action: Action, legal: tuple[Action, ...]) -> IllegalAction:
    """The error for an action that is not among the legal ones."""
    rules, kind, player = decision.rules, decision.kind, decision.stake.player
    if kind is not TurnKind.PLAY:
        code, cause = "wrong_turn_kind", f"now: the {kind.replace('_', ' ')} question comes first"
    elif action not in PLAYING_ACTIONS:
        code, cause = "wrong_turn_kind", "now: it answers a question that is not being asked"
    elif against := objection(rules, decision.hand.facts, decision.situation, action):
        code, cause = against.code, against.cause
    else:
        cost, funds = price_of(decision, action).cost, decision.funds or 0
        code = "insufficient_funds"
        cause = f"with {format_money(funds)} left: it costs {format_money(cost)}"
    way_out = listed(map(rules.term, legal))
    return IllegalAction(code, f"cannot {rules.term(action)} {cause}; {player!r} may {way_out}")
