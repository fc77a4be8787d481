"""What the player in turn may choose: the rules' actions, less those that they cannot pay for."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from cardrules._engine.decision import FREE, Decision, Price, decision_on, situation_of
from cardrules._engine.hand_actions import price_on_hand
from cardrules._engine.offers import OFFERS
from cardrules._engine.opening_bets import check_stake
from cardrules._engine.state import LiveHand, Question, State
from cardrules._judging.allowed_actions import PLAYING_ACTIONS, objection
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import InvalidBet
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, format_money, to_amount
from cardrules._values.wording import listed, naming, quoted


@frozen(slots=False)
class Refusal:
    """Why an action cannot be played: the parts of the ``IllegalAction`` that it would raise."""

    code: str
    message: str
    details: Mapping[str, Any]

    def __str__(self) -> str:
        return self.message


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


def question_on(state: State, kind: TurnKind, place: int, player: str) -> Question:
    """A question that is put again, with the answers that it has now."""
    hand = state.hands[place]
    legal = legal_in(decision_on(state, kind, hand, hand.stake_of(player)))
    # Today's rules may leave nothing open to a hand that an older revision asked about.
    return Question(kind, place, player, legal or (Action.STAND,))


def price_of(decision: Decision, action: Action) -> Price:
    if offer := OFFERS.get(decision.kind):
        return offer.price(decision) if action is offer.action else FREE
    return price_on_hand(decision, action)


def chosen_cost(decision: Decision, action: Action, amount: object) -> Money:
    """What a legal action costs: the amount that the player gave, if the rules allow it."""
    most, or_less = price_of(decision, action)
    if amount is None or (type(amount) is type(most) and amount == most):
        return most
    word, player = decision.rules.term(action), decision.stake.player
    chosen = to_amount(amount, f"the amount to {word}", player, zero_allowed=not most)
    if chosen == most:
        return most
    details = {"player": player, "action": action, "amount": chosen}
    if not or_less:
        message = naming(player, f"to {word} costs {format_money(most)} here: leave the amount out")
        raise InvalidBet("amount_not_open", message, **details, limit=most)
    wager = INSURANCE if action is Action.INSURE else MAIN
    if chosen > most:
        too_much = f"cannot {word} for {format_money(chosen)}: stake at most {format_money(most)}"
        message = f"{quoted(player)} {too_much}"
        if not decision.can_pay(chosen):
            raise InvalidBet("insufficient_funds", message, **details, limit=decision.funds)
        raise InvalidBet(
            "above_maximum", message, player=player, wager=wager, amount=chosen, limit=most
        )
    check_stake(player, wager, chosen, 0, None, decision.rules.chip)
    return chosen


def refusal_of(decision: Decision, action: Action, legal: tuple[Action, ...]) -> Refusal:
    """Why an action is not among the legal ones."""
    rules, kind, player = decision.rules, decision.kind, decision.stake.player
    details: dict[str, object] = {"player": player, "action": action}
    if kind is not TurnKind.PLAY or action not in PLAYING_ACTIONS:
        code, cause = "wrong_turn_kind", f"now: the {kind.replace('_', ' ')} question comes first"
        if kind is TurnKind.PLAY:
            cause = "now: it answers a question that is not being asked"
        details.update(kind=kind)
    elif against := objection(rules, decision.hand.facts, decision.situation, action):
        code, cause = against.code, against.cause
        details.update(total=decision.hand.total, limit=against.limit)
    else:
        cost, funds = price_of(decision, action).cost, decision.funds or 0
        code = "insufficient_funds"
        cause = f"with {format_money(funds)} left: it costs {format_money(cost)}"
        details.update(amount=cost, limit=funds)
    way_out = f"{quoted(player)} may {listed(map(rules.term, legal))}"
    return Refusal(code, f"cannot {rules.term(action)} {cause}; {way_out}", FrozenMap(details))
