"""Putting a table back together from the facts of its round, which are not judged again.

So a round that an older revision of the engine played stays as it was played: what was paid stays
paid, and only what is left of it follows today's rules.
"""

from collections.abc import Mapping
from typing import NamedTuple

from cardrules._engine.bankrolls import fit_for_its_size
from cardrules._engine.bet import on_each_box
from cardrules._engine.calls import ChangeRules, Reseed
from cardrules._engine.cards_in_play import dealer_up_codes, find_more_cards
from cardrules._engine.choices import question_on
from cardrules._engine.history import History, opening_state, with_cards_to_come
from cardrules._engine.hosting import take_key, take_rules
from cardrules._engine.journal import journal_of, log_of
from cardrules._engine.phases import phases_from
from cardrules._engine.snapshots import turn_of
from cardrules._engine.state import LiveHand, State, Wager
from cardrules._engine.story import Story, ToldHand
from cardrules._engine.table import Table
from cardrules._rules.side_bet import INSURANCE
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules.events import Event


class Asked(NamedTuple):
    player: str
    kind: TurnKind
    box: int
    hand_index: int


class Present(NamedTuple):
    """What a table's history has led to."""

    step: int
    bankrolls: Mapping[str, Money]
    banker: str | None
    cards: tuple[Card, ...]
    """The round's, in the order in which they left the shoe."""
    cards_left: int | None
    turn: Asked | None
    events: tuple[Event, ...]
    last_events_from: int


def present_of(table: Table) -> Present:
    state, events, turn = table._state, table.events, table.turn
    asked = Asked(turn.player, turn.kind, turn.box, turn.hand_index) if turn else None
    shoe = state.dealt_cards(), table.shoe.remaining
    last_events_from = len(events) - len(state.journal.log)
    return Present(
        table.step, table.bankrolls, table.banker, *shoe, asked, events, last_events_from
    )


def restored(history: History, present: Present) -> Table:
    """Raises ``LookupError`` or ``OutOfCards`` if the facts do not fit together."""
    state, bets = opening_state(history), on_each_box(history.rules, history.bets)
    story = Story(present.events, len(bets))
    state.step, state.bankrolls = present.step, fit_for_its_size(dict(present.bankrolls))
    state.banker, state.bets = present.banker, bets
    state.position = state.round_start = story.burnt or history.position
    for _ in story.cards:
        find_more_cards(state)
        state.position += 1
    _lay_out(state, story, state.dealt_codes())
    if present.turn:
        _ask_again(state, story, present.turn)
    for call in history.calls:
        if isinstance(call, ChangeRules):
            take_rules(state, call)
        elif isinstance(call, Reseed):
            take_key(state, history.new_key)
    state.journal = journal_of(history.calls, log_of(present.events), present.last_events_from)
    return with_cards_to_come(Table(state, turn_of(state)), history)


def _lay_out(state: State, story: Story, codes: bytes) -> None:
    def cards_at(places: list[int]) -> tuple[Card, ...]:
        return tuple(state.judge.deck.faces[codes[place]] for place in places)

    for box, hands in enumerate(story.boxes):
        for index, told in enumerate(hands):
            state.hands.append(_live_hand(state, box, index, told, cards_at(told.places)))
    side_bets = {INSURANCE: None, **{bet.name: bet for bet in state.judge.rules.side_bets}}
    state.wagers = tuple(
        Wager(player, box, amount, side_bets[name], cards_at(story.first_two[box]))
        for (player, box, name), amount in story.open_wagers.items()
    )
    state.dealer_codes = bytes(codes[place] for place in story.dealer.places)
    state.dealer_face_down = story.dealer_face_down
    state.dealer = state.judge.dealer_of(state.dealer_codes)


def _live_hand(
    state: State, box: int, index: int, told: ToldHand, cards: tuple[Card, ...]
) -> LiveHand:
    doubles, waits = told.actions.count(Action.DOUBLE), state.judge.rules.switch_second_cards
    judged = state.judge.hand_of(cards, split=told.split, doubles=doubles, altered=told.altered)
    if Action.SURRENDER in told.actions:
        judged = judged.surrendered
    return LiveHand(
        box,
        index,
        told.stakes,
        judged,
        cards,
        hidden=told.hidden,
        looked_at=told.looked_at,
        owed_card=told.split and len(cards) < 2,
        raised_free=told.raised_free,
        finished=told.settled or (judged.ended and not told.hidden and not waits),
        settled=told.settled,
    )


def _ask_again(state: State, story: Story, turn: Asked) -> None:
    state.showing = state.judge.showing[dealer_up_codes(state)[:2]]
    state.natural_possible = state.showing.natural_possible and not story.peek_failed
    places = {(hand.box, hand.index): place for place, hand in enumerate(state.hands)}
    hand = state.hands[place := places[turn.box, turn.hand_index]]
    if turn.kind is TurnKind.FOLLOW:
        hand.raised_by = story.boxes[turn.box][turn.hand_index].raised_by
        hand.owed_card = hand.raised_by is not Action.ACCEPT
    if turn.kind is TurnKind.BANK:
        for played in state.hands:
            played.finished = True
    elif turn.kind in (TurnKind.SWITCH, TurnKind.REDRAW, TurnKind.PLAY) or hand.owed_card:
        for played in state.hands[:place]:
            played.finished = True
        hand.finished = False
    state.phases = phases_from(state, turn.kind, hand)
    state.asked = question_on(state, turn.kind, place, turn.player)
    state.leaving = story.leaving
