"""The order of a round: a list of phases, from the first card to the last payment.

A phase runs until it is finished, or returns a question. After the answer it runs again, and finds
that question in ``state.asked``. So all that it must remember is on the table.
"""

from collections.abc import Callable
from functools import lru_cache

from cardrules._engine import revision
from cardrules._engine.cards_in_play import (
    OutOfCards,
    deal_to_dealer,
    deal_to_hand,
    dealer_up_codes,
    look_at,
    turn_everything_over,
    turn_over,
)
from cardrules._engine.choices import actions_on_hand
from cardrules._engine.journal import Journal
from cardrules._engine.offers import EARLY_SURRENDER, FOLLOW, INSURANCE
from cardrules._engine.opening_bets import Layout
from cardrules._engine.settlement import (
    has_open_wagers,
    return_open_stakes,
    settle_against_dealer,
    settle_what_is_certain,
)
from cardrules._engine.state import NOTHING_SHOWING, LiveHand, Opening, Phase, Question, State
from cardrules._judging.judge import Judge
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import ShoeExhausted
from cardrules.events import DealerPeeked, RoundEnded, Shuffled

_PLAY = TurnKind.PLAY
_NO_CHOICE = ((), (Action.STAND,))
_ROUND_ENDED = RoundEnded, (False,)


def start_round(before: State, layout: Layout) -> State:
    judge = before.judge
    source, position = before.source.for_round(before.position)
    opening = Opening(judge, source, position, before.bankrolls, before.step, revision.PRESENT)
    journal = Journal([*layout.log])
    if source.announces(position):
        position = judge.deck.burn
        journal.log.insert(0, (Shuffled, (position,)))
    state = State(
        judge,
        before.funds_checked,
        before.bankrolls.copy(),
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
        _phases_of(judge),
    )
    if source is before.source:
        state.order = before.order
    for player, cost in layout.costs:
        state.credit(player, -cost)
    for box, stakes in enumerate(layout.stakes):
        state.hands.append(LiveHand(box, 0, stakes, judge.empty_hand, (), judge.rules.face_down))
    carry_on(state)
    return state


def carry_on(state: State) -> None:
    """Run the round up to the next question, or to its end."""
    try:
        for phase in state.phases:
            state.asked = phase(state)
            if state.asked is not None:
                state.phases = state.phases[state.phases.index(phase) :]
                return
    except OutOfCards as shortage:
        if not state.source.voids or state.showing is NOTHING_SHOWING:
            raise _exhausted(state, shortage.hand) from None
        _void_round(state)


def _deal_first_cards(state: State) -> None:
    for hand in state.hands:
        deal_to_hand(state, hand, not hand.face_down)
    deal_to_dealer(state, state.judge.rules.dealer_up_cards >= 1)


def _deal_second_cards(state: State) -> None:
    judge, any_finished = state.judge, False
    for hand in state.hands:
        deal_to_hand(state, hand, not hand.face_down)
        if hand.state.ended and not hand.face_down:
            hand.finished = any_finished = True
    if judge.dealer_cards_dealt == 2:
        deal_to_dealer(state, judge.rules.dealer_up_cards == 2)
    if judge.rules.face_down:
        owners = [bet.player for bet in state.bets]
        for owner in dict.fromkeys(owners):
            look_at(state, state.hands[owners.index(owner)])
    if state.wagers:
        dealt = [hand.cards for hand in state.hands]
        state.wagers = tuple(wager._replace(first_two=dealt[wager.box]) for wager in state.wagers)
    state.showing = showing = judge.showing[dealer_up_codes(state)]
    state.natural_possible = showing.natural_possible
    if (state.wagers or any_finished) and not showing.natural_seen:
        settle_what_is_certain(state)


def _peek(state: State) -> None:
    if state.showing.peek_due:
        state.note(DealerPeeked, state.dealer.natural)
        if not state.dealer.natural:
            _rule_out_natural(state)


def _rule_out_natural(state: State) -> None:
    state.natural_possible = False
    settle_what_is_certain(state)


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
            hand.owed_card, hand.raised_by = False, None
            deal_to_hand(state, hand)
        if not hand.finished:
            if hand.face_down:
                look_at(state, hand)
            legal = () if hand.state.ended else actions_on_hand(state, hand)
            if legal not in _NO_CHOICE:
                return Question(_PLAY, place, hand.stakes[0].player, legal)
            turn_over(state, hand)
            hand.finished = True
        settle_what_is_certain(state)
        place += 1
    return None


def _play_dealer(state: State) -> None:
    """Draw only as far as an open wager depends on it."""
    turn_everything_over(state)
    if len(state.dealer_codes) < 2 and has_open_wagers(state):
        deal_to_dealer(state)
    if not state.dealer.natural:
        if state.natural_possible or state.judge.rules.face_down:
            _rule_out_natural(state)
        if has_open_wagers(state):
            while state.dealer.draws:
                deal_to_dealer(state)


def _showdown(state: State) -> None:
    settle_against_dealer(state)
    state.journal.log.append(_ROUND_ENDED)


def _void_round(state: State) -> None:
    turn_everything_over(state)
    settle_what_is_certain(state)
    return_open_stakes(state)
    state.asked = None
    state.note(RoundEnded, True)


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


def _always(rules: TableRules) -> bool:
    return True


_ORDER: dict[Phase, Callable[[TableRules], bool]] = {
    _deal_first_cards: _always,
    _deal_second_cards: _always,
    EARLY_SURRENDER.ask_round_the_table: lambda rules: rules.surrender == "early",
    INSURANCE.ask_round_the_table: lambda rules: rules.insurance,
    _peek: _always,
    _play_hands: _always,
    _play_dealer: _always,
    _showdown: _always,
}
"""Every phase, and which rules have it."""

_ASKED_BY: dict[TurnKind, Phase] = {
    TurnKind.EARLY_SURRENDER: EARLY_SURRENDER.ask_round_the_table,
    TurnKind.INSURANCE: INSURANCE.ask_round_the_table,
    TurnKind.PLAY: _play_hands,
    TurnKind.FOLLOW: _play_hands,
}


@lru_cache(maxsize=32)
def _phases_of(judge: Judge) -> tuple[Phase, ...]:
    return tuple(phase for phase, applies in _ORDER.items() if applies(judge.rules))


def phases_from(kind: TurnKind) -> tuple[Phase, ...]:
    """What is left of a round that waits on a question of this kind."""
    phases = tuple(_ORDER)
    return phases[phases.index(_ASKED_BY[kind]) :]
