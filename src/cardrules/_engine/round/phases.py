"""The order of a round: a list of phases, from the first card to the last payment.

A phase runs until it is finished, or returns a question. After the answer it runs again, and finds
that question in ``state.question``, so it needs no memory of its own.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardrules._engine.round.bank import ask_banker, pass_bank_by_rule
from cardrules._engine.round.cards_in_play import (
    OutOfCards,
    deal_to_dealer,
    deal_to_hand,
    dealer_up_codes,
    look_at,
    turn_dealer_over,
    turn_hands_over,
    turn_over,
)
from cardrules._engine.round.legal_actions import actions_on_hand
from cardrules._engine.round.next_round import shoe_of
from cardrules._engine.round.offers import (
    EARLY_SURRENDER,
    FOLLOW,
    INSURANCE,
    RAISE,
    REDRAW,
    SWITCH,
    Offer,
)
from cardrules._engine.round.opening_bets import CheckedBets
from cardrules._engine.round.progress import is_over_before_its_turn
from cardrules._engine.round.settlement import (
    has_open_wagers,
    return_open_stakes,
    rule_out_natural,
    settle_against_dealer,
    settle_what_is_certain,
)
from cardrules._engine.state.event_cache import ROUND_ENDED, ROUND_STARTED, dealer_peeked, shuffled
from cardrules._engine.state.journal import Journal
from cardrules._engine.state.state import (
    NOTHING_SHOWING,
    LiveHand,
    Phase,
    Question,
    State,
    before_deal_of,
)
from cardrules._judging.dealer import Showing
from cardrules._judging.judge import Judge
from cardrules._rules.table_rules import TableRules
from cardrules._seats.bankrolls import checked_bankrolls
from cardrules._shoe.lifted import lifted_from
from cardrules._shoe.shoe import for_round
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import ShoeExhausted
from cardrules.events import RoundEnded

_PLAY = TurnKind.PLAY
_NO_CHOICE = ((), (Action.STAND,))


def start_round(before: State, checked: CheckedBets) -> State:
    judge = before.judge
    if before.lifted is None:  # This saves building a Shoe.
        (source, position), carried = before.source.for_round(before.position), None
    else:
        source, position, carried = for_round(shoe_of(before))
    before_deal = before_deal_of(before, source, position, carried)
    journal = Journal([ROUND_STARTED, *checked.placed])
    if position == 0 and carried is None and source.is_fresh(position):
        position = judge.deck.burn
        journal.events.insert(1, shuffled(position))
    state = State(
        judge,
        before.card_events,
        before.funds_checked,
        before.bankrolls.copy(),
        before.banker,
        before.step + 1,
        source,
        position,
        before_deal,
        journal,
        position,
        judge.empty_dealer,
        [],
        checked.bets,
        checked.side_wagers,
        _phases_of(judge, before.banker is not None),
    )
    if carried:
        state.lifted = lifted_from(carried, judge.deck)
    for player, cost in checked.costs:
        state.credit(player, -cost)
    if not state.funds_checked and len(state.bankrolls) > len(before.bankrolls):
        state.bankrolls = checked_bankrolls(state.bankrolls)
    for box, stakes in enumerate(checked.stakes):
        state.hands.append(LiveHand(box, 0, stakes, judge.empty_hand, ()))
    advance(state)
    return state


def advance(state: State) -> None:
    """Run the round up to the next question, or to its end."""
    try:
        for phase in state.phases:
            state.question = question = phase(state)
            if question is not None:
                if phase is not state.phases[0]:
                    state.phases = state.phases[state.phases.index(phase) :]
                return
    except OutOfCards as shortage:
        if not state.source.voids or state.showing is NOTHING_SHOWING:
            raise _exhausted(state, shortage.hand) from None
        _void_round(state)


def _deal_first_cards(state: State) -> None:
    rules = state.judge.rules
    for hand in state.hands:
        deal_to_hand(state, hand, not rules.face_down)
    deal_to_dealer(state, rules.dealer_up_cards >= 1)


def _offer_raises(state: State) -> Question | None:
    for hand_number in range(state.question.hand_number if state.question else 0, len(state.hands)):
        hand = state.hands[hand_number]
        if question := (FOLLOW if hand.stake_added_by else RAISE).ask_on_hand(state, hand_number):
            return question
        hand.stake_added_by = None
    return None


def _finish_the_deal(state: State) -> None:
    judge, rules, any_finished = state.judge, state.judge.rules, False
    for hand in state.hands if rules.cards_dealt == 2 else ():
        deal_to_hand(state, hand, not rules.face_down)
        if hand.judged.ended and is_over_before_its_turn(state, hand):
            hand.finished = any_finished = True
    if judge.dealer_cards_dealt == 2:
        deal_to_dealer(state, rules.dealer_up_cards == 2)
    if rules.face_down:
        owners = [bet.player for bet in state.bets]
        for owner in dict.fromkeys(owners):
            look_at(state, state.hands[owners.index(owner)])
    if state.wagers:
        dealt = [hand.cards[:2] for hand in state.hands]
        state.wagers = tuple(wager._replace(first_cards=dealt[wager.box]) for wager in state.wagers)
    state.showing = showing = showing_of(state)
    state.natural_possible = showing.natural_possible
    # An effect may have finished a hand during the raises.
    if (state.wagers or any_finished or state.lifted) and not showing.natural_seen:
        settle_what_is_certain(state)


def deal_is_done(state: State) -> bool:
    return _finish_the_deal not in state.phases


def showing_of(state: State) -> Showing:
    """What follows from the cards that the dealer was dealt face up."""
    showing = state.judge.showing[dealer_up_codes(state)[: state.judge.rules.dealer_up_cards]]
    return showing.without_a_natural() if state.dealer.facts.altered else showing


def _peek(state: State) -> None:
    if state.showing.peek_due:
        state.emit(dealer_peeked(state.dealer.natural))
        if not state.dealer.natural:
            rule_out_natural(state)


def _play_hands(state: State) -> Question | None:
    """Deal the cards that are owed, hand by hand, until a hand has a choice to make."""
    if state.dealer.natural and state.showing.natural_known:
        return None
    hand_number = state.question.hand_number if state.question else 0
    while hand_number < len(state.hands):
        hand = state.hands[hand_number]
        if hand.owed_card:
            if hand.stake_added_by and (question := FOLLOW.ask_on_hand(state, hand_number)):
                return question
            all_face_up = state.judge.rules.face_down_draws == "none"
            _draw(state, hand, all_face_up or not _is_drawn_face_down(state, hand))
            hand.owed_card, hand.stake_added_by = False, None
        if not hand.finished:
            if state.judge.offers_new_cards and (question := _offer_new_cards(state, hand_number)):
                return question
            if hand.face_down:
                look_at(state, hand)
            legal = () if hand.judged.ended else actions_on_hand(state, hand)
            if legal not in _NO_CHOICE:
                return Question(_PLAY, hand_number, hand.stakes[0].player, legal)
            turn_over(state, hand)
            hand.finished = True
        if hand.judged.certain[state.natural_possible] or state.wagers:
            settle_what_is_certain(state)
        hand_number += 1
    return None


def _offer_new_cards(state: State, hand_number: int) -> Question | None:
    """Before a box is played, offer the switch and the redraw, and deal a redraw's cards."""
    hand, answered = state.hands[hand_number], state.question
    if answered is None or answered.hand_number != hand_number:
        offers: tuple[Offer, ...] = () if hand.index else (SWITCH, REDRAW)
    else:
        offers = (REDRAW,) if answered.kind is TurnKind.SWITCH else ()
    for offer in offers:
        if offer.is_offered_to(state, hand, owner := hand.stakes[0]):
            offer.show_cards(state, hand, owner.player)
            return offer.question(state, hand_number, owner.player)
    if not hand.cards:
        for _ in range(state.judge.rules.cards_dealt):
            _draw(state, hand, not state.judge.rules.face_down)
    return None


def _draw(state: State, hand: LiveHand, face_up: bool) -> None:
    """Give a hand a card after the deal. A side bet may look at its box's third."""
    deal_to_hand(state, hand, face_up)
    if state.wagers:
        state.wagers = tuple(
            wager._replace(first_cards=(*wager.first_cards, hand.cards[-1]))
            if wager.box == hand.box and len(wager.first_cards) == 2
            else wager
            for wager in state.wagers
        )


def _is_drawn_face_down(state: State, hand: LiveHand) -> bool:
    """Whether rules that hide some draws hide this one. A split's second card is face up."""
    if hand.stake_added_by:
        return hand.stake_added_by is Action.DOUBLE
    has_hit = state.question is not None and hand is state.hands[state.question.hand_number]
    return has_hit and state.judge.rules.face_down_draws == "all"


def _play_dealer(state: State) -> None:
    """Play the dealer's hand, drawing only while an open wager depends on it."""
    turn_dealer_over(state)
    if state.judge.rules.face_down:
        turn_hands_over(state)
        if len(state.dealer_codes) == state.judge.rules.cards_dealt == 1:
            settle_what_is_certain(state)  # The second card is a draw, not the rest of the deal.
    if len(state.dealer_codes) < 2 and state.dealer.draws and has_open_wagers(state):
        deal_to_dealer(state)
    if not state.dealer.natural:
        if state.natural_possible or state.wagers or state.judge.rules.face_down:
            rule_out_natural(state)
        if has_open_wagers(state):
            while state.dealer.draws:
                deal_to_dealer(state)


def _showdown(state: State) -> None:
    settle_against_dealer(state)
    state.journal.events.append(ROUND_ENDED)


def _void_round(state: State) -> None:
    turn_dealer_over(state)
    turn_hands_over(state)
    settle_what_is_certain(state)
    return_open_stakes(state)
    state.question = None
    state.emit(RoundEnded(void=True))


def _exhausted(state: State, hand: LiveHand | None) -> ShoeExhausted:
    whose = f"box {hand.box + 1}" if hand else "the dealer"
    message = (
        f"the stacked shoe has too few cards, and none for {whose}: add some with "
        "stack(table, cards) and make the same call again"
    )
    return ShoeExhausted(
        "shoe_exhausted",
        "too few cards to deal: use a new shoe" if state.source.voids else message,
        to="box" if hand else "dealer",
        box=hand and hand.box,
        hand_index=hand and hand.index,
    )


class _Game(NamedTuple):
    """What decides which phases a round has."""

    rules: TableRules
    banked: bool

    @property
    def banker_chooses(self) -> bool:
        return self.banked and self.rules.banker_chooses


_ORDER: dict[Phase, Callable[[_Game], object]] = {
    _deal_first_cards: lambda game: True,
    _offer_raises: lambda game: game.rules.max_raise,
    _finish_the_deal: lambda game: True,
    EARLY_SURRENDER.ask_round_the_table: lambda game: game.rules.surrender == "early",
    INSURANCE.ask_round_the_table: lambda game: game.rules.insurance,
    _peek: lambda game: True,
    _play_hands: lambda game: True,
    _play_dealer: lambda game: not game.banker_chooses,
    ask_banker: lambda game: game.banker_chooses,
    turn_hands_over: lambda game: game.banker_chooses,
    _showdown: lambda game: True,
    pass_bank_by_rule: lambda game: game.banked and game.rules.bank_passes != "never",
}
"""Every phase, and which games have it."""

_ASKED_BY: dict[TurnKind, Phase] = {
    TurnKind.RAISE: _offer_raises,
    TurnKind.EARLY_SURRENDER: EARLY_SURRENDER.ask_round_the_table,
    TurnKind.INSURANCE: INSURANCE.ask_round_the_table,
    TurnKind.SWITCH: _play_hands,
    TurnKind.REDRAW: _play_hands,
    TurnKind.PLAY: _play_hands,
    TurnKind.BANK: ask_banker,
}


@lru_cache(maxsize=64)
def _phases_of(judge: Judge, banked: bool) -> tuple[Phase, ...]:
    return tuple(phase for phase, applies in _ORDER.items() if applies(_Game(judge.rules, banked)))


def phases_from(state: State, kind: TurnKind, hand: LiveHand) -> tuple[Phase, ...]:
    """The phases that remain while the round waits on this kind of question about this hand."""
    if kind is TurnKind.FOLLOW:
        kind = TurnKind.RAISE if hand.stake_added_by is Action.ACCEPT else TurnKind.PLAY
    asking, order = _ASKED_BY[kind], list(_ORDER)
    phases = _phases_of(state.judge, state.banker is not None)
    return (asking, *(phase for phase in phases if order.index(phase) > order.index(asking)))
