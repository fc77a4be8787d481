"""What each action on a hand costs and does. The card that it earns comes later."""

from cardrules._engine.round.cards_in_play import turn_over
from cardrules._engine.round.settlement import settle_what_is_certain
from cardrules._engine.round.turn_context import FREE, Price, TurnContext
from cardrules._engine.state.state import LiveHand, Stake, State, with_stake
from cardrules._judging.stakes import matching_stake
from cardrules._rules.side_bet import MAIN
from cardrules._values.action import Action
from cardrules._values.money import Money, simplest
from cardrules.events import HandSplit, StakePlaced

_HIT, _STAND, _ADDING_A_STAKE = Action.HIT, Action.STAND, (Action.DOUBLE, Action.SPLIT)


def price_on_hand(context: TurnContext, action: Action) -> Price:
    if action not in _ADDING_A_STAKE:
        return FREE
    rules, stake = context.rules, context.stake
    most, free = matched(stake, action in context.hand.free_actions)
    if free or action is Action.SPLIT:
        return Price(most, free=free)
    least: Money | None = None
    if rules.max_double_bets:
        most, least = stake.last_double or simplest(rules.max_double_bets * stake.bet), stake.bet
    if rules.double_for_less:
        least = 0
    if least is None:
        return Price(most)
    return Price(max(context.covered(most), least) or most, least)


def act_on_hand(state: State, hand_number: int, action: Action, cost: Money) -> None:
    hand = state.hands[hand_number]
    if action is _HIT:
        hand.owed_card = True
    elif action is _STAND:
        hand.finished = True
    elif action is Action.SURRENDER:
        surrender(state, hand)
    else:
        if action is Action.SPLIT or state.judge.rules.face_down_draws == "none":
            turn_over(state, hand)
        hand.owed_card, hand.stake_added_by = True, action
        hand.added_for_free = action in hand.judged.free_actions
        if action is Action.DOUBLE:
            hand.judged = hand.judged.doubled
        else:
            _split(state, hand_number)
        add_stake(state, hand_number, hand.stakes[0], cost)


def surrender(state: State, hand: LiveHand) -> None:
    turn_over(state, hand)
    hand.judged = hand.judged.surrendered
    hand.finished = True
    settle_what_is_certain(state)


def matched(stake: Stake, house_pays: bool) -> tuple[Money, Money]:
    real, free = matching_stake(stake.real, stake.free, house_pays)
    return simplest(real), simplest(free)


def add_stake(state: State, hand_number: int, stake: Stake, cost: Money) -> None:
    """Stake a bettor's part in the raise, double or split of this hand."""
    raised, player = state.hands[hand_number], stake.player
    onto = state.hands[hand_number + 1] if raised.stake_added_by is Action.SPLIT else raised
    _, free = matched(stake, raised.added_for_free)
    onto.stakes = with_stake(onto.stakes, player, cost, free, raised.stake_added_by)
    state.credit(player, -cost)
    state.emit(StakePlaced(player, onto.box, onto.index, MAIN, cost, free))
    if state.wagers and raised.stake_added_by in _ADDING_A_STAKE:
        settle_what_is_certain(state)  # A side bet may have waited for the cards to be shown.


def _split(state: State, hand_number: int) -> None:
    """Move the second card to a new hand with no stakes yet."""
    hand, judge = state.hands[hand_number], state.judge
    hand.cards, moved = hand.cards[:1], hand.cards[1:]
    hand.judged = judge.hand_of(hand.cards, split=True)
    for later in state.hands[hand_number + 1 :]:
        later.index += later.box == hand.box
    alone = judge.hand_of(moved, split=True)
    new = LiveHand(hand.box, hand.index + 1, (), alone, moved, looked_at=True, owed_card=True)
    state.hands.insert(hand_number + 1, new)
    state.emit(HandSplit(hand.box, hand.index))
