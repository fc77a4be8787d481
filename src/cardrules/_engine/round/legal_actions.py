"""What the player in turn may choose: the rules' actions, less those that they cannot pay for."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from attrs import field, frozen

from cardrules._engine.round.hand_actions import price_on_hand
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.shortfall import Shortfall, shortfall
from cardrules._engine.round.turn_context import (
    FREE,
    Price,
    TurnContext,
    context_on,
    situation_of,
    wager_of,
    word_on,
)
from cardrules._engine.state.state import LiveHand, Question, State
from cardrules._judging.allowed_actions import (
    PLAYING_ACTIONS,
    Objection,
    banker_objection,
)
from cardrules._judging.cover import most_collected
from cardrules._rules.table_rules import TableRules
from cardrules._seats.cashier import check_stake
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
    _rules: TableRules | None = field(default=None, eq=False, repr=False)

    def __str__(self) -> str:
        return self.message


def legal_in(context: TurnContext) -> tuple[Action, ...]:
    if context.bank:
        return context.bank.banker_actions
    if offer := OFFERS.get(context.kind):
        return offer.answers(context)
    allowed = context.hand.actions[context.situation]
    return tuple(action for action in allowed if context.can_pay(price_of(context, action)))


def actions_on_hand(state: State, hand: LiveHand) -> tuple[Action, ...]:
    """The legal actions of a hand's owner. Prices are skipped if the bankroll covers any."""
    owner = hand.stakes[0]
    if not state.funds_checked or (
        state.banker is None
        and state.judge.stakes_just_match
        and owner.real + owner.free <= state.bankrolls[owner.player]
    ):
        return hand.judged.actions[situation_of(state, hand)]
    return legal_in(context_on(state, TurnKind.PLAY, hand, owner.player))


def question_on(state: State, kind: TurnKind, hand_number: int, player: str) -> Question:
    """Ask a question again, with the actions that are legal now."""
    legal = legal_in(context_on(state, kind, state.hands[hand_number], player))
    # Today's rules may leave nothing open to a hand that an older revision asked about.
    return Question(kind, hand_number, player, legal or (Action.STAND,))


def price_of(context: TurnContext, action: Action) -> Price:
    if offer := OFFERS.get(context.kind):
        return offer.price(context) if action is offer.action else FREE
    return price_on_hand(context, action)


def chosen_cost(context: TurnContext, action: Action, amount: object) -> Money:
    """What a legal action costs: the amount that the player gave, if the rules allow it."""
    most, least, _ = price_of(context, action)
    if amount is None or (type(amount) is type(most) and amount == most):
        return most
    word, player = context.word_for(action), context.stake.player
    chosen = to_amount(amount, f"the amount to {word}", player, zero_allowed=not most)
    if chosen == most:
        return most
    details: dict[str, object] = {"player": player, "amount": chosen, "limit": most}
    if least is None:
        message = naming(player, f"to {word} costs {format_money(most)} here: leave the amount out")
        raise InvalidBet("amount_not_open", message, action=action, **details)
    rules, wager = context.rules, wager_of(context.kind)
    if chosen > most:
        too_much = f"cannot {word} for {format_money(chosen)}: stake at most {format_money(most)}"
        message = f"{quoted(player)} {too_much}"
        if not (short := _shortfall(context, action, Price(chosen))):
            raise InvalidBet("above_maximum", message, wager=wager, **details)._under(rules)
        details = short.details | {"limit": most}
        raise InvalidBet(short.code, f"{message} ({short.cause})", **details)._under(rules)
    check_stake(rules, player, wager, chosen, least, None)
    return chosen


def refusal_of(context: TurnContext, action: Action, legal: tuple[Action, ...]) -> Refusal:
    """Why an action is not among the legal ones."""
    kind, player = context.kind, context.stake.player
    details: dict[str, object] = {"player": player, "action": action}
    if against := _objection(context, action):
        code, cause = against.code, against.cause
        details.update(total=(context.bank or context.hand).total, limit=against.limit)
    elif short := _shortfall(context, action, price := _full_price(context, action)):
        code, details = short.code, short.details
        cause = _cost_and_funds(context, price, short)
    else:
        code, cause = "wrong_turn_kind", f"now: the {kind.replace('_', ' ')} question comes first"
        if kind in (TurnKind.PLAY, TurnKind.BANK):
            cause = "now: it answers a question that is not being asked"
        details.update(kind=kind)
    way_out = _way_out(context.rules, kind, player, legal)
    message = f"cannot {context.word_for(action)} {cause}; {way_out}"
    return Refusal(code, message, FrozenMap.around(details), context.rules)


def _full_price(context: TurnContext, action: Action) -> Price:
    """An offer's price is capped by the player's funds, which would hide a shortfall."""
    return price_of(context._replace(limit=None) if context.kind in OFFERS else context, action)


@lru_cache(maxsize=256)
def _way_out(rules: TableRules, kind: TurnKind, player: str, legal: tuple[Action, ...]) -> str:
    return f"{quoted(player)} may {listed(word_on(rules, kind, action) for action in legal)}"


def _objection(context: TurnContext, action: Action) -> Objection | None:
    if context.bank:
        return banker_objection(context.rules, context.bank.facts, action)
    if (offer := OFFERS.get(context.kind)) and action is offer.action:
        return offer.objection(context)
    if context.kind is TurnKind.PLAY and action in PLAYING_ACTIONS:
        return context.hand.objections[context.situation, action]
    return None


def _shortfall(context: TurnContext, action: Action, price: Price) -> Shortfall | None:
    limit, player = context.limit, context.stake.player
    if limit is None or context.can_pay(price):
        return None
    return shortfall(context.rules, limit, player, action, price.cost, price.free)


def _cost_and_funds(context: TurnContext, price: Price, short: Shortfall) -> str:
    stake = format_money(price.cost + price.free)
    if context.limit and short.code == "insufficient_funds" and most_collected(context.rules) == 1:
        return f"with {format_money(context.limit.by_bettor)} left: it costs {stake}"
    return f"for {stake}: {short.cause}"
