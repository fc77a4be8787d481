"""The front door for effects, and what each does to the cards."""

from attrs import asdict

from cardrules._engine.api.deal_and_play import check_step
from cardrules._engine.api.hosting import after_host_call, copy_for_host
from cardrules._engine.api.table import Table, state_of
from cardrules._engine.effects.places import Found, find, handled
from cardrules._engine.effects.rejudge import carry_on_afresh
from cardrules._engine.round.next_round import replace_shoe
from cardrules._engine.round.opening_bets import bankroll_of
from cardrules._engine.state.bet import to_player
from cardrules._engine.state.calls import Applied, ShoeFound
from cardrules._engine.state.state import State
from cardrules._values.errors import IllegalAction
from cardrules._values.money import whole_number
from cardrules._values.wording import quoted
from cardrules.effects import (
    DealerCard,
    Discard,
    Effect,
    HandCard,
    Place,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from cardrules.events import CardDiscarded, CardReplaced, CardsSwapped, Shuffled


def apply(table: Table, effect: Effect, *, step: int | None = None) -> Table:
    """Let the host's game reach into the round, at any turn, or into the shoe between rounds.

    Open hands are then judged afresh, and the round carries on. A settled wager never reopens,
    and a hand whose cards were changed is never a natural. With ``step``, the call is refused if
    the table has moved on.
    """
    state = state_of(table)
    if step is not None:
        check_step(state, step, None)
    if isinstance(effect, Reveal) and effect.to is not None and state.funds_checked:
        bankroll_of(state, to_player(effect.to))
    return apply_again(table, Applied(effect))


def apply_again(table: Table, call: Applied) -> Table:
    """Between rounds, a call that says how it found the shoe finds it so again."""
    effect = _checked(call.effect)
    state = copy_for_host(state_of(table), Applied(effect))
    state.step += 1
    if state.asked is None:
        state.journal.call = Applied(effect, reach_into_next_shoe(state, effect, call.found))
    elif changed := _move_cards(state, effect):
        carry_on_afresh(state, changed)
    return after_host_call(state)


def reach_into_next_shoe(state: State, effect: Effect, as_before: ShoeFound | None) -> ShoeFound:
    """Apply an effect to the cards of the next round, which may take a shuffle first."""
    deck, is_new = state.judge.deck, state.source.announces(state.position)
    shuffles = (is_new or state.shuffle_is_due()) if as_before is None else as_before.shuffled
    if shuffles:
        if not is_new:
            replace_shoe(state, state.source.next_shoe(deck))
        state.position = state.round_start = deck.burn
        state.note(Shuffled(deck.burn))
    if as_before:
        lifted = deck.checked_codes(filter(None, as_before.lifted))
        state.source = state.source.dealing_next(state.position, lifted)
    start = state.position
    if handled(state).round_end is None:
        state.handled = handled(state)._replace(round_end=start)
    _move_cards(state, effect)
    lifted = state.source.order(state.position)[start : state.position]
    return ShoeFound(shuffles, deck.cards_of(lifted))


def _move_cards(state: State, effect: Effect) -> list[Found]:
    """Returns the places that changed."""
    handled(state)
    if isinstance(effect, Swap):
        one, other = find(state, effect.one), find(state, effect.other)
        from_one, from_other = one.give_up(), other.give_up()
        state.note(CardsSwapped(effect.one, effect.other))
        one.put(from_other)
        other.put(from_one)
        return [one, other]
    found = find(state, effect.place)
    if isinstance(effect, Reveal):
        found.show(effect.to)
        return []
    found.give_up()
    if isinstance(effect, Replace):
        state.note(CardReplaced(effect.place))
        found.put(*state.judge.deck.checked_codes([effect.card]))
    else:
        state.note(CardDiscarded(effect.place))
        found.remove()
    return [found]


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
    way_out = "pass a Reveal, Swap, Replace or Discard from cardrules.effects"
    raise IllegalAction("invalid_effect", f"{quoted(effect)} is not an effect: {way_out}")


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
