"""Checking a loaded view. It lacks the cards to be replayed, so its parts must agree instead."""

from collections.abc import Iterator

from cardrules._engine.state.event_reader import EventReader
from cardrules._engine.state.hands import DealerHand, Hand, Turn
from cardrules._engine.state.wagers import wagers_by_box
from cardrules._engine.views.snapshots import bank_as_a_hand
from cardrules._engine.views.view import View, first_rules, read_events
from cardrules._rules.scoring import total_of
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import TurnKind
from cardrules._values.cards import Card


def contradictions_in(view: View) -> Iterator[str]:
    hands = {
        (number, index): hand
        for number, box in enumerate(view.boxes)
        for index, hand in enumerate(box.hands)
    }
    if any(box.owner != box.bet.player for box in view.boxes):
        yield "a box is not its bettor's"
    if turn := view.turn:
        on_its_box = hands.get((turn.box, turn.hand_index))
        is_banks = on_its_box and turn.kind is TurnKind.BANK
        if turn.hand != (bank_as_a_hand(view.dealer) if is_banks else on_its_box):
            yield "the hand in turn is not on its box"
    if view.banker is not None and view.banker not in view.bankrolls:
        yield "the banker has no bankroll"
    if bool(view.legal_actions) != bool(view.turn and view.turn.player == view.player):
        yield "legal actions are for the player in turn, and nobody else"
    if view._last_events_from > len(view.events):
        yield "last_events_from lies beyond the events"
    reader = read_events(view)
    dealt = [[reader.cards_of(hand) for hand in box] for box in reader.boxes]
    shown = [[hand.cards for hand in box.hands] for box in view.boxes]
    if (dealt, reader.cards_of(reader.dealer)) != (shown, view.dealer.cards):
        yield "the cards on the table are not those that the events deal"
    tracked = [(hand.altered, hand.face_down) for box in reader.boxes for hand in box]
    as_shown = [(hand.altered, hand.face_down) for hand in hands.values()]
    tracked.append((reader.dealer.altered, reader.dealer.face_down))
    if tracked != [*as_shown, (view.dealer.altered, view.dealer.face_down)]:
        yield "the cards that are face down or altered are not those that the events say"
    if tuple(box.wagers for box in view.boxes) != wagers_by_box(view.events, len(view.boxes)):
        yield "the wagers on a box are not those that the events place"
    if view.next_cards != tuple(
        reader.cards[number] for number in reader.top[: len(view.next_cards)]
    ):
        yield "the next cards are not those that the events show"
    offered = {MAIN, INSURANCE, *(bet.name for bet in first_rules(view).side_bets)}
    if any(wager not in offered for _, _, wager in reader.open_wagers):
        yield "a side bet is not one of the rules'"
    if reader.leaving != view.leaving:
        yield "those who are leaving are not those who left"
    if view.turn and not _has_a_stake(view, view.turn, reader):
        yield "the player in turn has no stake on the hand, or no bankroll"
    rules = first_rules(view)
    if not all(_adds_up(rules, hand) for hand in hands.values()):
        yield "a hand's total is not that of its cards"
    if not _adds_up(rules, view.dealer):
        yield "the dealer's total is not that of the cards"


def _has_a_stake(view: View, turn: Turn[Card | None], reader: EventReader) -> bool:
    if turn.kind is TurnKind.BANK:
        return turn.player == view.banker
    tracked = reader.boxes[turn.box][turn.hand_index].stakes
    on_the_hand = {view.boxes[turn.box].owner, *turn.hand.behind}
    return turn.player in {stake.player for stake in tracked} & on_the_hand & view.bankrolls.keys()


def _adds_up(rules: TableRules, hand: Hand[Card | None] | DealerHand[Card | None]) -> bool:
    score = total_of(rules, [card for card in hand.cards if card])
    counted = score.total, score.soft, score.hard > rules.target, rules.half_points
    return (hand.total, hand.soft, hand.bust, hand.half_points) == counted
