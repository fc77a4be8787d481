"""What the player in turn is offered: the rules' options, less those that they cannot pay for."""

from cardrules._engine.layout import check_chips
from cardrules._engine.state import LiveHand, Question, Stake, State
from cardrules._judging import allowed_actions as options
from cardrules._judging.verdicts import most_insurance
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import IllegalAction, InvalidBet
from cardrules._values.money import Money, format_money, simplest, to_amount
from cardrules._values.wording import listed

RAISES = frozenset({Action.DOUBLE, Action.SPLIT})

_ANSWERS = {
    TurnKind.EARLY_SURRENDER: (Action.SURRENDER, Action.DECLINE),
    TurnKind.INSURANCE: (Action.INSURE, Action.DECLINE),
    TurnKind.FOLLOW: (Action.FOLLOW, Action.DECLINE),
}


def playing_actions(state: State, hand: LiveHand) -> tuple[Action, ...]:
    actions = hand.state.actions[_situation(state, hand)]
    player, real, free = hand.stakes[0]
    if not state.funds_checked or real + free <= state.bankrolls[player]:
        return actions
    return tuple(a for a in actions if a not in RAISES or _owner_can_pay(state, hand, a))


def answers(state: State, question: Question) -> tuple[Action, ...]:
    """The answers to a question, or none if it need not be asked."""
    kind, place, player = question
    hand = state.hands[place]
    if hand.settled:
        return ()
    if kind is TurnKind.INSURANCE and not _most_insurance(state, hand, player):
        return ()
    if (
        kind is TurnKind.FOLLOW
        and state.affordable(player, cost := _following(hand, player)) < cost
    ):
        return ()
    return _ANSWERS[kind]


def full_cost(state: State, question: Question, action: Action) -> Money:
    """What a legal action takes from the bankroll if no amount is given."""
    _, place, player = question
    hand = state.hands[place]
    if action is Action.INSURE:
        return _most_insurance(state, hand, player)
    if action is Action.FOLLOW:
        return _following(hand, player)
    if action in RAISES and action not in hand.state.free_actions:
        return state.affordable(player, whole_stake(hand.stakes[0]))
    return 0


def chosen_cost(state: State, question: Question, action: Action, amount: object) -> Money:
    """The amount that a player gave for a legal action, if the rules allow it."""
    rules, word = state.judge.rules, state.judge.rules.term(action)
    most = full_cost(state, question, action)
    if type(amount) is type(most) and amount == most:
        return most
    chosen = to_amount(amount, f"the amount to {word}", zero_allowed=not most)
    if chosen == most:
        return most
    if not most or not (action is Action.INSURE or _for_less(state, action)):
        raise InvalidBet(
            "amount_not_open", f"to {word} costs {format_money(most)} here: leave the amount out"
        )
    if chosen > most:
        funds = state.affordable(question[2], chosen) < chosen
        raise InvalidBet(
            "insufficient_funds" if funds else "above_maximum",
            f"cannot {word} for {format_money(chosen)}: stake at most {format_money(most)}",
        )
    check_chips(chosen, rules.chip, "an amount")
    return chosen


def refusal_of(state: State, action: Action) -> IllegalAction:
    """The error for an action that is not among ``state.legal``."""
    rules = state.judge.rules
    if state.asked is None:
        return IllegalAction("no_round", f"cannot {rules.term(action)} between rounds: deal first")
    kind, place, player = state.asked
    hand = state.hands[place]
    if kind is not TurnKind.PLAY:
        code, cause = "wrong_turn_kind", f"now: the {kind.replace('_', ' ')} question comes first"
    elif action not in options.PLAYING_ACTIONS:
        code, cause = "wrong_turn_kind", "now: it answers a question that is not being asked"
    else:
        situation = _situation(state, hand)
        code, cause = (options.objection(rules, hand.state.facts, situation, action) or ("", ""))[
            :2
        ]
        code, cause = (code and (code, cause)) or (
            "insufficient_funds",
            f"with {format_money(state.bankrolls[player])} left: "
            f"it costs {format_money(whole_stake(hand.stakes[0]))}",
        )
    way_out = listed(rules.term(legal) for legal in state.legal)
    return IllegalAction(code, f"cannot {rules.term(action)} {cause}; {player!r} may {way_out}")


def whole_stake(stake: Stake) -> Money:
    return simplest(stake.real + stake.free)


def stake_of(hand: LiveHand, player: str) -> Stake:
    return next(stake for stake in hand.stakes if stake.player == player)


def _situation(state: State, hand: LiveHand) -> options.Situation:
    hands = 1
    if hand.state.facts.split:
        hands = sum(other.box == hand.box for other in state.hands)
    return options.Situation(
        options.has_room_to_split(state.judge.rules, hands), state.showing.ace_up
    )


def _for_less(state: State, action: Action) -> bool:
    return action is Action.DOUBLE and state.judge.rules.double_for_less


def _owner_can_pay(state: State, hand: LiveHand, action: Action) -> bool:
    """For an owner who cannot match the hand's stake."""
    owner = hand.stakes[0]
    return action in hand.state.free_actions or (
        _for_less(state, action) and state.affordable(owner.player, whole_stake(owner)) > 0
    )


def _most_insurance(state: State, hand: LiveHand, player: str) -> Money:
    return state.affordable(player, most_insurance(state.judge.rules, stake_of(hand, player).real))


def _following(hand: LiveHand, player: str) -> Money:
    return 0 if hand.raised_free else whole_stake(stake_of(hand, player))
