"""The order of a round, from the bets to the last payment."""

from cardrules._engine.cards_in_play import (
    OutOfCards,
    deal_to_dealer,
    deal_to_hand,
    dealer_up_codes,
    look_at,
    turn_everything_over,
    turn_over,
)
from cardrules._engine.layout import Layout
from cardrules._engine.offers import answers, playing_actions
from cardrules._engine.settlement import (
    has_open_wagers,
    return_open_stakes,
    settle_against_dealer,
    settle_what_is_certain,
)
from cardrules._engine.state import LiveHand, Question, State
from cardrules._judging.allowed_actions import asks_early_surrender
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import ShoeExhausted
from cardrules.events import DealerPeeked, RoundEnded, Shuffled

_PLAY = TurnKind.PLAY
_NO_CHOICE = ((), (Action.STAND,))
_ROUND_ENDED = RoundEnded, (False,)


def start_round(before: State, layout: Layout) -> State:
    judge = before.judge
    source, position = before.source.for_round(before.position)
    state = State(
        judge,
        before.funds_checked,
        before.bankrolls.copy(),
        before.step + 1,
        source,
        position,
        (judge, source, position, before.bankrolls, before.step),
        judge.empty_dealer,
        [],
        [],
        layout.bets,
        layout.side_wagers,
    )
    if source.announces(position):
        state.position = judge.deck.burn
        state.log.append((Shuffled, (state.position,)))
    state.round_start = state.position
    state.log += layout.log
    for player, cost in layout.costs:
        state.credit(player, -cost)
    for box, stakes in enumerate(layout.stakes):
        state.hands.append(LiveHand(box, 0, stakes, judge.empty_hand, (), judge.rules.face_down))
    try:
        _deal_first_cards(state)
    except OutOfCards:  # The bets were checked against the shoe, so only a forged one gets here.
        raise ShoeExhausted("shoe_exhausted", "too few cards to deal: use a new shoe") from None
    if state.showing.natural_seen:
        _dealers_turn(state)
        return state
    settle_what_is_certain(state)
    if state.showing.offers_early_surrender or state.showing.offers_insurance:
        state.questions = _opening_questions(state)
    carry_on(state)
    return state


def carry_on(state: State) -> None:
    """Run the round up to the next decision, or to its end."""
    if state.questions and _ask(state):
        return
    try:
        if (state.peek_due and _peek(state)) or not _find_hand_to_play(state):
            _dealers_turn(state)
    except OutOfCards:
        turn_everything_over(state)
        settle_what_is_certain(state)
        return_open_stakes(state)
        state.asked, state.legal = None, ()
        state.note(RoundEnded, True)


def _deal_first_cards(state: State) -> None:
    judge, hands = state.judge, state.hands
    face_up, up_cards = not judge.rules.face_down, judge.rules.dealer_up_cards
    for lap in (0, 1):
        for hand in hands:
            deal_to_hand(state, hand, face_up)
        if lap < judge.dealer_cards_dealt:
            deal_to_dealer(state, lap < up_cards)
    state.showing = showing = judge.showing[dealer_up_codes(state)]
    state.natural_possible, state.peek_due = showing.natural_possible, showing.peek_due
    if state.wagers:
        state.first_twos = tuple(hand.cards for hand in hands)
    if face_up:
        for hand in hands:
            hand.finished = hand.state.ended
    else:
        owners = [bet.player for bet in state.bets]
        for owner in dict.fromkeys(owners):
            look_at(state, hands[owners.index(owner)])


def _opening_questions(state: State) -> tuple[Question, ...]:
    rules, showing = state.judge.rules, state.showing
    questions: list[Question] = []
    for place, hand in enumerate(state.hands):
        facts = hand.state.facts
        if asks_early_surrender(rules, facts, ace_up=showing.ace_up, peek_due=showing.peek_due):
            questions.append((TurnKind.EARLY_SURRENDER, place, hand.stakes[0].player))
    if showing.offers_insurance:
        for place, hand in enumerate(state.hands):
            questions += [(TurnKind.INSURANCE, place, stake.player) for stake in hand.stakes]
    return tuple(questions)


def _ask(state: State) -> bool:
    """Put the next question that still applies, if there is one."""
    while state.questions:
        question, state.questions = state.questions[0], state.questions[1:]
        if legal := answers(state, question):
            state.asked, state.legal = question, legal
            for hand in state.hands:
                if hand.stakes[0].player == question[2]:
                    look_at(state, hand)
            return True
    return False


def _peek(state: State) -> bool:
    """Whether the peek finds a natural."""
    natural = state.dealer.natural
    state.peek_due = False
    state.log.append((DealerPeeked, (natural,)))
    if not natural:
        state.natural_possible = False
        settle_what_is_certain(state)
    return natural


def _find_hand_to_play(state: State) -> bool:
    """Deal the cards that are owed and pass the hands that are over, up to one with a choice."""
    while state.cursor < len(state.hands):
        hand = state.hands[state.cursor]
        if hand.owed_card:
            hand.owed_card = False
            deal_to_hand(state, hand)
        if not hand.finished:
            if hand.face_down:
                look_at(state, hand)
            legal = () if hand.state.ended else playing_actions(state, hand)
            if legal not in _NO_CHOICE:
                state.asked, state.legal = (_PLAY, state.cursor, hand.stakes[0].player), legal
                return True
            turn_over(state, hand)
            hand.finished = True
        settle_what_is_certain(state)
        state.cursor += 1
    return False


def _dealers_turn(state: State) -> None:
    turn_everything_over(state)
    if len(state.dealer_codes) < 2 and has_open_wagers(state):
        deal_to_dealer(state)
    if not state.dealer.natural:
        state.natural_possible = False
        settle_what_is_certain(state)
        if has_open_wagers(state):
            while state.dealer.draws:
                deal_to_dealer(state)
    settle_against_dealer(state)
    state.asked, state.legal = None, ()
    state.log.append(_ROUND_ENDED)
