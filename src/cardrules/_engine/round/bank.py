"""A player as banker: the turn of one who chooses, and the passing of the bank."""

from cardrules._engine.round.cards_in_play import (
    deal_to_dealer,
    is_out_of_cards,
    linked_hands,
    turn_dealer_over,
    turn_over,
)
from cardrules._engine.round.settlement import (
    has_open_wagers,
    rule_out_natural,
    settle_against_dealer,
    settle_what_is_certain,
)
from cardrules._engine.state.event_reader import EventReader
from cardrules._engine.state.journal import results_in
from cardrules._engine.state.state import LiveHand, Question, State
from cardrules._judging.cover import covers_the_least_bet
from cardrules._judging.facts import matching_classes
from cardrules._rules.hand_class import top_class
from cardrules._rules.side_bet import AS_DEALT, MAIN, groups_of
from cardrules._values.action import Action, TurnKind
from cardrules._values.outcome import Outcome
from cardrules.events import BankerActed, BankOutOfCards, BankPassed


def ask_banker(state: State) -> Question | None:
    """The phase in which a banker plays the bank's hand, with the face-down hands still hidden."""
    turn_dealer_over(state)
    if len(state.dealer_codes) < state.judge.rules.cards_dealt and has_open_wagers(state):
        deal_to_dealer(state)
    if len(state.dealer_codes) >= 2 and not state.dealer.natural:
        rule_out_natural(state)
    if state.banker is None or not (state.dealer.banker_actions and has_open_wagers(state)):
        return None
    if is_out_of_cards(state):
        state.emit(BankOutOfCards())
        return None
    hand_number = [hand.box for hand in state.hands].index(open_boxes(state)[0])
    return Question(TurnKind.BANK, hand_number, state.banker, state.dealer.banker_actions)


def act_for_bank(state: State, banker: str, action: Action, box: int | None) -> None:
    state.emit(BankerActed(banker, action, box))
    if action is Action.HIT:
        state.phases = (deal_to_dealer, *state.phases)
    elif action is Action.STAND:
        state.phases = state.phases[1:]
    else:
        for hand in state.hands:
            if hand.box == box or _hides_a_side_bets_card(state, hand, box):
                turn_over(state, hand)
        settle_against_dealer(state, box)
        settle_what_is_certain(state)  # A linked box's side bet may have waited for these cards.


def _hides_a_side_bets_card(state: State, hand: LiveHand, box: int | None) -> bool:
    """Whether an open side bet of this box needs a card that lies face down in a linked hand."""
    if box is None or not hand.face_down or hand not in linked_hands(state, box):
        return False
    bets = (wager.side_bet for wager in state.wagers if wager.box == box and wager.side_bet)
    if not any(groups_of(bet) & AS_DEALT for bet in bets):
        return False
    # Cards are followed through the events, because an equal card must not count as the same one.
    reader = EventReader(state.journal.all_events(), len(state.bets), state.before_deal.carried_top)
    card_ids = reader.boxes[hand.box][hand.index].card_ids
    return any(card_ids[index] in reader.first_cards[box][:2] for index in hand.face_down)


def open_boxes(state: State) -> list[int]:
    with_open_hands = {hand.box for hand in state.hands if not hand.settled}
    return sorted(with_open_hands | {wager.box for wager in state.wagers})


def pass_bank_by_rule(state: State) -> None:
    """The last phase, which passes the bank to the first candidate who can cover a bet."""
    rules, banker = state.judge.rules, state.banker
    if banker is None:
        return
    if rules.bank_passes == "in_turn":
        players = list(state.bankrolls)
        seat = players.index(banker)
        candidates = players[seat + 1 :] + players[:seat]
    else:
        candidates = _winners_with_the_top_class(state)
    for candidate in candidates:
        can_cover = not state.funds_checked or covers_the_least_bet(
            rules, state.bankrolls[candidate]
        )
        if can_cover and candidate not in state.leaving:
            give_bank(state, candidate)
            return


def give_bank(state: State, player: str | None) -> None:
    if player != state.banker:
        state.emit(BankPassed(state.banker, player))
        state.banker = player


def _winners_with_the_top_class(state: State) -> list[str]:
    rules, results = state.judge.rules, results_in(state.journal.all_events())
    top_index = rules.ranking.index(top_class(rules.ranking))
    won = {
        result.box for result in results if (result.wager, result.outcome) == (MAIN, Outcome.WIN)
    }
    return [
        hand.stakes[0].player
        for hand in state.hands
        if hand.box in won
        and not hand.judged.facts.split
        and top_index in matching_classes(rules, hand.judged.facts)
    ]
