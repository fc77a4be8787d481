"""Putting a table back together from the facts of its round, which are not judged again.

So a round that an older revision of the engine played stays as it was played: what was paid stays
paid, and only what is left of it follows today's rules.
"""

from collections.abc import Mapping
from typing import NamedTuple

from cardrules._engine.api.apply import reach_into_next_shoe
from cardrules._engine.api.hosting import take_key, take_rules
from cardrules._engine.api.table import Table
from cardrules._engine.effects.slots import lifted_cards
from cardrules._engine.replay.history import History, state_before_deal, with_cards_to_come
from cardrules._engine.round.cards_in_play import take_card
from cardrules._engine.round.legal_actions import question_on
from cardrules._engine.round.phases import deal_is_done, phases_from, showing_of
from cardrules._engine.round.progress import is_over_before_its_turn, played_hands
from cardrules._engine.state.bet import on_each_box
from cardrules._engine.state.calls import Applied, ChangeRules, Reseed, reaches_cards
from cardrules._engine.state.event_reader import EventReader, TrackedHand, round_in
from cardrules._engine.state.journal import journal_of
from cardrules._engine.state.limits import size_of_calls
from cardrules._engine.state.state import LiveHand, SideWager, State
from cardrules._engine.views.snapshots import turn_of
from cardrules._rules.side_bet import INSURANCE
from cardrules._seats.bankrolls import quick_to_copy
from cardrules._shoe.lifted import LiftedCards
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules.effects import Insert, Pay, Replace
from cardrules.events import Event


class SavedTurn(NamedTuple):
    player: str
    kind: TurnKind
    box: int
    hand_index: int


class CurrentFacts(NamedTuple):
    """What a table's history has led to."""

    step: int
    bankrolls: Mapping[str, Money]
    banker: str | None
    cards: tuple[Card, ...]
    """The round's, in the order in which they left the shoe."""
    cards_left: int | None
    turn: SavedTurn | None
    events: tuple[Event, ...]
    last_events_from: int


def current_facts_of(table: Table) -> CurrentFacts:
    state, events, turn = table._state, table.events, table.turn
    return CurrentFacts(
        step=table.step,
        bankrolls=table.bankrolls,
        banker=table.banker,
        cards=state.dealt_cards(),
        cards_left=table.shoe.remaining,
        turn=SavedTurn(turn.player, turn.kind, turn.box, turn.hand_index) if turn else None,
        events=events,
        last_events_from=len(events) - len(table.last_events),
    )


def restored(history: History, present: CurrentFacts) -> Table:
    """Raises ``LookupError`` or ``OutOfCards`` if the facts do not fit together."""
    state, bets = state_before_deal(history), on_each_box(history.rules, history.bets)
    state.step, state.bankrolls = present.step, quick_to_copy(dict(present.bankrolls))
    state.banker, state.bets = present.banker, bets
    if bets:
        reader = EventReader(round_in(present.events), len(bets), state.before_deal.carried_top)
        _lay_out(state, reader, _deal_again(state, reader, history))
        if present.turn:
            _ask_again(state, reader, present.turn)
    for call in history.calls:
        if isinstance(call, ChangeRules):
            take_rules(state, call)
        elif isinstance(call, Reseed):
            take_key(state, history.new_key)
        elif isinstance(call, Applied) and call.found and not isinstance(call.effect, Pay):
            reach_into_next_shoe(state, call.effect, call.found)
    size = size_of_calls(history.calls, present.events)
    state.journal = journal_of(history.calls, present.events, present.last_events_from, size)
    return with_cards_to_come(Table(state, turn_of(state)), history)


def _deal_again(state: State, reader: EventReader, history: History) -> bytes:
    """The code of each card in the events, by its id."""
    carried = state.lifted.top if state.lifted else b""
    effects = [
        c.effect
        for c in history.calls
        if isinstance(c, Applied) and reaches_cards(c) and not c.found
    ]
    brought_in = (effect.card for effect in effects if isinstance(effect, Replace | Insert))
    numbers = (number for number in reader.from_outside if number >= len(carried))
    from_outside = dict(zip(numbers, state.judge.deck.checked_codes(brought_in), strict=False))
    state.lifted = state.lifted and LiftedCards(b"", state.lifted.discards)
    state.position = state.round_start = reader.burnt or history.position
    codes = carried + bytes(
        from_outside[number] if number in from_outside else take_card(state)
        for number in range(len(carried), len(reader.cards))
    )
    if effects or state.lifted:
        top = bytes(codes[number] for number in reader.top)
        state.lifted = lifted_cards(state)._replace(top=top)
    return codes


def _lay_out(state: State, reader: EventReader, codes: bytes) -> None:
    def cards_at(card_ids: list[int]) -> tuple[Card, ...]:
        return tuple(state.judge.deck.faces[codes[card_id]] for card_id in card_ids)

    for box, hands in enumerate(reader.boxes):
        for index, tracked in enumerate(hands):
            state.hands.append(_live_hand(state, box, index, tracked, cards_at(tracked.card_ids)))
    side_bets = {INSURANCE: None, **{bet.name: bet for bet in state.judge.rules.side_bets}}
    state.wagers = tuple(
        SideWager(player, box, amount, side_bets[name], cards_at(reader.first_cards[box]))
        for (player, box, name), amount in reader.open_wagers.items()
    )
    state.dealer_codes = bytes(codes[card_id] for card_id in reader.dealer.card_ids)
    state.dealer_face_down = len(reader.dealer.face_down)
    state.dealer = state.judge.dealer_of(state.dealer_codes, altered=reader.dealer.altered)


def _live_hand(
    state: State, box: int, index: int, tracked: TrackedHand, cards: tuple[Card, ...]
) -> LiveHand:
    doubles = tracked.actions.count(Action.DOUBLE)
    judged = state.judge.hand_of(
        cards, split=tracked.split, doubles=doubles, altered=tracked.altered
    )
    if Action.SURRENDER in tracked.actions:
        judged = judged.surrendered
    return LiveHand(
        box,
        index,
        tracked.stakes,
        judged,
        cards,
        face_down=tracked.face_down,
        looked_at=tracked.looked_at,
        owed_card=tracked.awaits_second_card,
        added_for_free=tracked.added_for_free,
        finished=tracked.settled,
        settled=tracked.settled,
    )


def _ask_again(state: State, reader: EventReader, turn: SavedTurn) -> None:
    numbers = {(hand.box, hand.index): number for number, hand in enumerate(state.hands)}
    hand = state.hands[number := numbers[turn.box, turn.hand_index]]
    if turn.kind is TurnKind.FOLLOW:
        hand.stake_added_by = reader.boxes[turn.box][turn.hand_index].stake_added_by
        hand.owed_card = hand.stake_added_by is not Action.ACCEPT
    state.phases = phases_from(state, turn.kind, hand)
    if deal_is_done(state):
        state.showing = showing_of(state)
        ruled_out = reader.no_natural or (
            turn.kind is TurnKind.BANK and len(state.dealer_codes) > 1
        )
        state.natural_possible = state.showing.natural_possible and not ruled_out
    state.question = question_on(state, turn.kind, number, turn.player)
    played = played_hands(state)
    for each in state.hands:
        is_over = is_over_before_its_turn(state, each)
        if each is hand and turn.kind is TurnKind.PLAY:
            is_over = False  # Today's rules may end a hand that an older revision asked about.
        each.finished = each.settled or is_over or each in played
    state.leaving = reader.leaving
