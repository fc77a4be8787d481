"""Putting a table back together from the facts of its round, which are not judged again.

So a round that an older revision of the engine played stays as it was played: what was paid stays
paid, and only what is left of it follows today's rules.
"""

from collections.abc import Mapping
from typing import NamedTuple

from cardrules._engine.api.applying import reach_into_next_shoe
from cardrules._engine.api.hosting import take_key, take_rules
from cardrules._engine.api.table import Table
from cardrules._engine.effects.places import handled
from cardrules._engine.replay.history import History, opening_state, with_cards_to_come
from cardrules._engine.round.cards_in_play import take_card
from cardrules._engine.round.legal_actions import question_on
from cardrules._engine.round.phases import deal_is_done, phases_from, showing_of
from cardrules._engine.round.progress import is_over_before_its_turn, played_hands
from cardrules._engine.state.bankrolls import quick_to_copy
from cardrules._engine.state.bet import on_each_box
from cardrules._engine.state.calls import Applied, ChangeRules, Reseed
from cardrules._engine.state.event_reader import Story, ToldHand, round_in
from cardrules._engine.state.journal import journal_of
from cardrules._engine.state.limits import size_of_calls
from cardrules._engine.state.state import LiveHand, SideWager, State
from cardrules._engine.views.snapshots import turn_of
from cardrules._rules.side_bet import INSURANCE
from cardrules._shoe.marks import Handled
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules.effects import Replace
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
    last_events_from = len(events) - len(state.journal.events)
    return Present(
        table.step, table.bankrolls, table.banker, *shoe, asked, events, last_events_from
    )


def restored(history: History, present: Present) -> Table:
    """Raises ``LookupError`` or ``OutOfCards`` if the facts do not fit together."""
    state, bets = opening_state(history), on_each_box(history.rules, history.bets)
    state.step, state.bankrolls = present.step, quick_to_copy(dict(present.bankrolls))
    state.banker, state.bets = present.banker, bets
    if bets:
        story = Story(round_in(present.events), len(bets), state.opening.carried)
        _lay_out(state, story, _deal_again(state, story, history))
        if present.turn:
            _ask_again(state, story, present.turn)
    for call in history.calls:
        if isinstance(call, ChangeRules):
            take_rules(state, call)
        elif isinstance(call, Reseed):
            take_key(state, history.new_key)
        elif isinstance(call, Applied) and call.found:
            reach_into_next_shoe(state, call.effect, call.found)
    size = size_of_calls(history.calls, present.events)
    state.journal = journal_of(history.calls, present.events, present.last_events_from, size)
    return with_cards_to_come(Table(state, turn_of(state)), history)


def _deal_again(state: State, story: Story, history: History) -> bytes:
    """The code of each of the story's cards."""
    carried = state.handled.top if state.handled else b""
    effects = [c.effect for c in history.calls if isinstance(c, Applied) and not c.found]
    brought_in = (effect.card for effect in effects if isinstance(effect, Replace))
    numbers = (number for number in story.conjured if number >= len(carried))
    conjured = dict(zip(numbers, state.judge.deck.checked_codes(brought_in), strict=False))
    state.handled = state.handled and Handled(b"", state.handled.discards)
    state.position = state.round_start = story.burnt or history.position
    codes = carried + bytes(
        conjured[number] if number in conjured else take_card(state)
        for number in range(len(carried), len(story.cards))
    )
    if effects or state.handled:
        top = bytes(codes[number] for number in story.top)
        state.handled = handled(state)._replace(top=top)
    return codes


def _lay_out(state: State, story: Story, codes: bytes) -> None:
    def cards_at(places: list[int]) -> tuple[Card, ...]:
        return tuple(state.judge.deck.faces[codes[place]] for place in places)

    for box, hands in enumerate(story.boxes):
        for index, told in enumerate(hands):
            state.hands.append(_live_hand(state, box, index, told, cards_at(told.places)))
    side_bets = {INSURANCE: None, **{bet.name: bet for bet in state.judge.rules.side_bets}}
    state.wagers = tuple(
        SideWager(player, box, amount, side_bets[name], cards_at(story.first_two[box]))
        for (player, box, name), amount in story.open_wagers.items()
    )
    state.dealer_codes = bytes(codes[place] for place in story.dealer.places)
    state.dealer_face_down = len(story.dealer.hidden)
    state.dealer = state.judge.dealer_of(state.dealer_codes, altered=story.dealer.altered)


def _live_hand(
    state: State, box: int, index: int, told: ToldHand, cards: tuple[Card, ...]
) -> LiveHand:
    doubles = told.actions.count(Action.DOUBLE)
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
        owed_card=told.awaits_second_card,
        raised_free=told.raised_free,
        finished=told.settled,
        settled=told.settled,
    )


def _ask_again(state: State, story: Story, turn: Asked) -> None:
    places = {(hand.box, hand.index): place for place, hand in enumerate(state.hands)}
    hand = state.hands[place := places[turn.box, turn.hand_index]]
    if turn.kind is TurnKind.FOLLOW:
        hand.raised_by = story.boxes[turn.box][turn.hand_index].raised_by
        hand.owed_card = hand.raised_by is not Action.ACCEPT
    state.phases = phases_from(state, turn.kind, hand)
    if deal_is_done(state):
        state.showing = showing_of(state)
        ruled_out = story.no_natural or (turn.kind is TurnKind.BANK and len(state.dealer_codes) > 1)
        state.natural_possible = state.showing.natural_possible and not ruled_out
    state.asked = question_on(state, turn.kind, place, turn.player)
    played = played_hands(state)
    for each in state.hands:
        is_over = is_over_before_its_turn(state, each)
        if each is hand and turn.kind is TurnKind.PLAY:
            is_over = False  # Today's rules may end a hand that an older revision asked about.
        each.finished = each.settled or is_over or each in played
    state.leaving = story.leaving
