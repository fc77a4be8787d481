"""The order of a round: a list of phases, from the first card to the last payment.

A phase runs until it is finished, or returns a question. After the answer it runs again, and finds
that question in ``state.asked``. So all that it must remember is on the table.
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
from cardrules._engine.round.opening_bets import Layout
from cardrules._engine.round.progress import is_over_before_its_turn
from cardrules._engine.round.settlement import (
    has_open_wagers,
    return_open_stakes,
    rule_out_natural,
    settle_against_dealer,
    settle_what_is_certain,
)
from cardrules._engine.state.bankrolls import with_room
from cardrules._engine.state.event_cache import ROUND_ENDED, ROUND_STARTED, dealer_peeked, shuffled
from cardrules._engine.state.journal import Journal
from cardrules._engine.state.state import (
    NOTHING_SHOWING,
    LiveHand,
    Phase,
    Question,
    State,
    opening_of,
)
from cardrules._judging.dealer import Showing
from cardrules._judging.judge import Judge
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.marks import taken_up
from cardrules._shoe.shoe import for_round
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import ShoeExhausted
from cardrules.events import RoundEnded

_PLAY = TurnKind.PLAY
_NO_CHOICE = ((), (Action.STAND,))


def start_round(before: State, layout: Layout) -> State:
    judge = before.judge
    if before.handled is None:  # The same as below, and quicker.
        (source, position), marks = before.source.for_round(before.position), None
    else:
        source, position, marks = for_round(shoe_of(before))
    opening = opening_of(before, source, position, marks)
    journal = Journal([ROUND_STARTED, *layout.placed])
    if position == 0 and source.announces(position):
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
        opening,
        journal,
        position,
        judge.empty_dealer,
        [],
        layout.bets,
        layout.side_wagers,
        _phases_of(judge, before.banker is not None),
    )
    if marks:
        state.handled = taken_up(marks, judge.deck)
    for player, cost in layout.costs:
        state.credit(player, -cost)
    if not state.funds_checked and len(state.bankrolls) > len(before.bankrolls):
        state.bankrolls = with_room(state.bankrolls)
    for box, stakes in enumerate(layout.stakes):
        state.hands.append(LiveHand(box, 0, stakes, judge.empty_hand, ()))
    carry_on(state)
    return state


def carry_on(state: State) -> None:
    """Run the round up to the next question, or to its end."""
    try:
        for phase in state.phases:
            state.asked = asked = phase(state)
            if asked is not None:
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
    for place in range(state.asked.place if state.asked else 0, len(state.hands)):
        hand = state.hands[place]
        if question := (FOLLOW if hand.raised_by else RAISE).ask_on_hand(state, place):
            return question
        hand.raised_by = None
    return None


def _finish_the_deal(state: State) -> None:
    judge, rules, any_finished = state.judge, state.judge.rules, False
    for hand in state.hands if rules.cards_dealt == 2 else ():
        deal_to_hand(state, hand, not rules.face_down)
        if hand.state.ended and is_over_before_its_turn(state, hand):
            hand.finished = any_finished = True
    if judge.dealer_cards_dealt == 2:
        deal_to_dealer(state, rules.dealer_up_cards == 2)
    if rules.face_down:
        owners = [bet.player for bet in state.bets]
        for owner in dict.fromkeys(owners):
            look_at(state, state.hands[owners.index(owner)])
    if state.wagers:
        dealt = [hand.cards for hand in state.hands]
        state.wagers = tuple(wager._replace(first_two=dealt[wager.box]) for wager in state.wagers)
    state.showing = showing = showing_of(state)
    state.natural_possible = showing.natural_possible
    if (state.wagers or any_finished) and not showing.natural_seen:
        settle_what_is_certain(state)


def deal_is_done(state: State) -> bool:
    return _finish_the_deal not in state.phases


def showing_of(state: State) -> Showing:
    """What follows from the cards that the dealer was dealt face up."""
    showing = state.judge.showing[dealer_up_codes(state)[: state.judge.rules.dealer_up_cards]]
    return showing.without_a_natural() if state.dealer.facts.altered else showing


def _peek(state: State) -> None:
    if state.showing.peek_due:
        state.note(dealer_peeked(state.dealer.natural))
        if not state.dealer.natural:
            rule_out_natural(state)


def _play_hands(state: State) -> Question | None:
    """Deal the cards that are owed and pass the hands that are over, up to one with a choice."""
    if state.dealer.natural and state.showing.natural_known:
        return None
    place = state.asked.place if state.asked else 0
    while place < len(state.hands):
        hand = state.hands[place]
        if hand.owed_card:
            if hand.raised_by and (question := FOLLOW.ask_on_hand(state, place)):
                return question
            all_face_up = state.judge.rules.face_down_draws == "none"
            deal_to_hand(state, hand, all_face_up or not _is_drawn_face_down(state, hand))
            hand.owed_card, hand.raised_by = False, None
        if not hand.finished:
            if state.judge.offers_new_cards and (question := _offer_new_cards(state, place)):
                return question
            if hand.hidden:
                look_at(state, hand)
            legal = () if hand.state.ended else actions_on_hand(state, hand)
            if legal not in _NO_CHOICE:
                return Question(_PLAY, place, hand.stakes[0].player, legal)
            turn_over(state, hand)
            hand.finished = True
        if hand.state.certain[state.natural_possible] or state.wagers:
            settle_what_is_certain(state)
        place += 1
    return None


def _offer_new_cards(state: State, place: int) -> Question | None:
    """Before a box is played: the switch, the redraw, and the cards of a redraw."""
    hand, answered = state.hands[place], state.asked
    if answered is None or answered.place != place:
        offers: tuple[Offer, ...] = () if hand.index else (SWITCH, REDRAW)
    else:
        offers = (REDRAW,) if answered.kind is TurnKind.SWITCH else ()
    for offer in offers:
        if offer.is_put_to(state, hand, owner := hand.stakes[0]):
            offer.show_cards(state, hand, owner.player)
            return offer.question(state, place, owner.player)
    if not hand.cards:
        for _ in range(state.judge.rules.cards_dealt):
            deal_to_hand(state, hand, not state.judge.rules.face_down)
    return None


def _is_drawn_face_down(state: State, hand: LiveHand) -> bool:
    """For rules that hide some draws. The second card of a split hand is never one."""
    if hand.raised_by:
        return hand.raised_by is Action.DOUBLE
    has_hit = state.asked is not None and hand is state.hands[state.asked.place]
    return has_hit and state.judge.rules.face_down_draws == "all"


def _play_dealer(state: State) -> None:
    """Draw only as far as an open wager depends on it."""
    turn_dealer_over(state)
    if state.judge.rules.face_down:
        turn_hands_over(state)
        if len(state.dealer_codes) == state.judge.rules.cards_dealt == 1:
            settle_what_is_certain(state)  # The second card is a draw, not the rest of the deal.
    if len(state.dealer_codes) < 2 and state.dealer.draws and has_open_wagers(state):
        deal_to_dealer(state)
    if not state.dealer.natural:
        if state.natural_possible or state.judge.rules.face_down:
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
    state.asked = None
    state.note(RoundEnded(void=True))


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
    """What is left of a round that waits on a question of this kind about this hand."""
    if kind is TurnKind.FOLLOW:
        kind = TurnKind.RAISE if hand.raised_by is Action.ACCEPT else TurnKind.PLAY
    asking, order = _ASKED_BY[kind], list(_ORDER)
    phases = _phases_of(state.judge, state.banker is not None)
    return (asking, *(phase for phase in phases if order.index(phase) > order.index(asking)))
