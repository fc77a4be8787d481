"""The public function that applies an effect, and what each effect does to the cards."""

from typing import TypeAlias

from attrs import asdict

from cardrules._engine.api.checks import check_step
from cardrules._engine.api.hosting import after_host_call, copy_for_host
from cardrules._engine.api.table import Table, state_of
from cardrules._engine.effects.payments import make_payment
from cardrules._engine.effects.rejudge import rejudge
from cardrules._engine.effects.slots import Slot, lifted_cards, slot_at
from cardrules._engine.round.next_round import replace_shoe
from cardrules._engine.state.calls import Applied, ShoeFound
from cardrules._engine.state.state import State
from cardrules._seats.cashier import bankroll_of
from cardrules._seats.players import to_player
from cardrules._values.errors import BadValue, IllegalAction, InvalidBet
from cardrules._values.kinds import Text
from cardrules._values.money import exact_amount, whole_number
from cardrules._values.wording import quoted
from cardrules.effects import (
    DealerCard,
    Discard,
    Effect,
    HandCard,
    Insert,
    Pay,
    Place,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from cardrules.events import CardDiscarded, CardInserted, CardReplaced, CardsSwapped, Shuffled

CardEffect: TypeAlias = Reveal | Swap | Replace | Discard | Insert


def apply(table: Table, effect: Effect, *, step: int | None = None) -> Table:
    """Let the host's game reach into the round: to show or change a card, or to make a payment.

    Open hands are then judged again, and the round goes on. A settled wager never reopens, and a
    hand whose cards were changed is never a natural. Between rounds, only the shoe's cards can be
    reached. With ``step``, the call is refused if the table has moved on.
    """
    if step is not None:
        check_step(state_of(table), step, None)
    return apply_new(table, Applied(effect))


def apply_new(table: Table, call: Applied) -> Table:
    """Only a new effect must name a seated player, since a record leaves watchers out."""
    state, effect = state_of(table), call.effect
    if isinstance(effect, Reveal) and effect.to is not None and state.funds_checked:
        bankroll_of(state, to_player(effect.to))
    return apply_again(table, call)


def apply_again(table: Table, call: Applied) -> Table:
    """Between rounds, a call that records how it found the shoe is given the same cards again."""
    effect = _checked(call.effect)
    state = copy_for_host(state_of(table), Applied(effect, None, call.in_reaction))
    state.step += 1
    if isinstance(effect, Pay):
        make_payment(state, effect)
    elif state.question is None:
        found = reach_into_next_shoe(state, effect, call.found)
        state.journal.call = Applied(effect, found, call.in_reaction)
    elif changed := _move_cards(state, effect):
        rejudge(state, changed)
    return after_host_call(state)


def reach_into_next_shoe(
    state: State, effect: CardEffect, as_before: ShoeFound | None
) -> ShoeFound:
    """Apply an effect to the cards of the next round, which may take a shuffle first."""
    deck = state.judge.deck
    is_new = state.lifted is None and state.source.is_fresh(state.position)
    shuffles = (is_new or state.shuffle_is_due()) if as_before is None else as_before.shuffled
    if shuffles:
        if not is_new:
            replace_shoe(state, state.source.next_shoe(deck))
        state.position = state.round_start = deck.burn
        state.emit(Shuffled(deck.burn))
    if as_before:
        lifted = deck.checked_codes(filter(None, as_before.lifted))
        state.source = state.source.dealing_next(state.position, lifted)
    start = state.position
    if lifted_cards(state).round_end is None:
        state.lifted = lifted_cards(state)._replace(round_end=start)
    _move_cards(state, effect)
    lifted = state.source.order(state.position)[start : state.position]
    return ShoeFound(shuffles, deck.cards_of(lifted))


def _move_cards(state: State, effect: CardEffect) -> list[Slot]:
    """Carry the effect out, and return the slots whose cards changed."""
    lifted_cards(state)
    if isinstance(effect, Swap):
        one, other = slot_at(state, effect.one), slot_at(state, effect.other)
        from_one, from_other = one.take(), other.take()
        state.emit(CardsSwapped(effect.one, effect.other))
        one.put(from_other)
        other.put(from_one)
        return [one, other]
    slot = slot_at(state, effect.place, is_new=isinstance(effect, Insert))
    if isinstance(effect, Reveal):
        slot.show(effect.to)
        return []
    if isinstance(effect, Discard):
        slot.take()
        state.emit(CardDiscarded(effect.place))
        slot.remove()
        return [slot]
    if isinstance(effect, Insert):
        slot.make_room()
        state.emit(CardInserted(effect.place))
    else:
        slot.take()
        state.emit(CardReplaced(effect.place))
    slot.put(*state.judge.deck.checked_codes([effect.card]))
    return [slot]


def _checked(effect: object) -> Effect:
    """The effect in our own classes and plain numbers, as a save would give it back."""
    match effect:
        case Reveal(place, to):
            return Reveal(_checked_place(place), None if to is None else to_player(to))
        case Swap(one, other):
            if (swap := Swap(_checked_place(one), _checked_place(other))).one == swap.other:
                raise IllegalAction("invalid_effect", f"{swap} swaps nothing: name two places")
            return swap
        case Replace(place, card):
            return Replace(_checked_place(place), card)
        case Discard(place):
            return Discard(_checked_place(place))
        case Insert(place, card):
            return Insert(_checked_place(place), card)
        case Pay():
            return _checked_payment(effect)
    way_out = "pass a Reveal, Swap, Replace, Discard, Insert or Pay from cardrules.effects"
    raise IllegalAction("invalid_effect", f"{quoted(effect)} is not an effect: {way_out}")


def _checked_payment(pay: Pay) -> Pay:
    player = to_player(pay.player)
    try:
        amount = exact_amount(pay.amount)
    except BadValue as fault:
        raise InvalidBet("invalid_amount", f"a payment: {fault}", player=player) from None
    try:
        return Pay(player, amount, Text().check(pay.name))
    except BadValue as fault:
        raise IllegalAction("invalid_effect", f"a payment's name {fault}") from None


def _checked_place(place: object) -> Place:
    if not isinstance(place, Place) or type(place) not in (HandCard, DealerCard, ShoeCard):
        way_out = "use a HandCard, DealerCard or ShoeCard from cardrules.effects"
        raise IllegalAction("invalid_effect", f"{quoted(place)} is not a place: {way_out}")
    numbers = {}
    for name, given in asdict(place, recurse=False).items():
        if (number := whole_number(given)) is None or not 0 <= number < 2**32:
            cause = f"a {type(place).__name__} has no {name} {quoted(given)}: count from 0"
            raise IllegalAction("no_such_place", cause, place=place)
        numbers[name] = number
    return type(place)(**numbers)
