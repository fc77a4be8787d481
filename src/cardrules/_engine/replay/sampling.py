"""Making up a table that agrees with all that a view knows, for tree search.

The hidden cards are drawn from the unseen ones, a shoe is arranged to deal the round again, and the
view's own calls are rerun on it.
"""

from collections import Counter, deque
from collections.abc import Iterator

from attrs import evolve

from cardrules._engine.api.table import Table
from cardrules._engine.replay.hidden_cards import Codes, Picker, guess_hidden_cards
from cardrules._engine.replay.history import History, tables_from
from cardrules._engine.state import revision
from cardrules._engine.state.bet import as_placed
from cardrules._engine.state.calls import Applied, Call, ChangeRules
from cardrules._engine.state.event_reader import EventReader
from cardrules._engine.views.view import (
    View,
    build_view,
    first_banker,
    first_rules,
    has_effects,
    read_events,
    require_view,
)
from cardrules._judging.deck import deck_of
from cardrules._judging.judge import judge_of
from cardrules._shoe.deck import Deck
from cardrules._shoe.lifted import CarriedCards, Discards, own_cards
from cardrules._shoe.shuffle import Arrangement, Shuffle, key_from, without
from cardrules._values.cards import Card
from cardrules._values.errors import CardRulesError, InvalidRecord, InvalidRules
from cardrules.effects import Insert, Replace

_TRIES_WITH_EFFECTS = 100
"""After effects, only making the calls again shows whether a guess fits, so it may take many."""


def sample_table(view: View, *, seed: int | str | bytes) -> Table:
    """A table of which this is the view, with the hidden cards and the shoe made up from the seed.

    The hidden cards agree with what play has shown: a failed peek rules out a natural, and a
    face-down hand that stood has not bust.
    """
    require_view(view)
    if seed is None:
        raise InvalidRules("invalid_seed", "sample_table needs a seed: use an int, str or bytes")
    key, reader = key_from(seed), read_events(view)
    picker, refusal = Picker(key), None
    for _ in range(_TRIES_WITH_EFFECTS if has_effects(view) else 1):
        if (history := _made_up(view, reader, key, picker)) is None:
            break
        try:
            table = deque(tables_from(history), maxlen=1).pop()
        except CardRulesError as error:
            refusal = error
        else:
            if _agrees(table, view):
                return table
    raise InvalidRecord(
        "impossible_view", "no shuffled shoe deals this view's round: take a new one with view_of"
    ) from refusal


def _agrees(table: Table, view: View) -> bool:
    if has_effects(view):
        return build_view(table._state, view.player) == view
    same_length = len(table.events) == len(view.events)
    return same_length and table.bankrolls == view.bankrolls


def _made_up(view: View, reader: EventReader, key: bytes, picker: Picker) -> History | None:
    judge = judge_of(first_rules(view))
    deck, own = judge.deck, reader.from_the_shoe(reader.of_the_round())
    round_in_shoe = view._round_in_shoe
    in_its_shoe = reader.own_cards(round_in_shoe) if round_in_shoe else own
    discards = view._discards if round_in_shoe else b""
    seen = deck.codes_of(reader.cards[card_id] for card_id in in_its_shoe)
    unseen = without(deck.cards, deck.used(discards, seen))
    if (codes := guess_hidden_cards(view, reader, judge, unseen, picker)) is None:
        return None
    guessed = bytes(codes[card_id] for card_id in own if reader.cards[card_id] is None)
    gone, left = picker.pick(without(unseen, guessed), view._hidden_discards, replace=False)
    burnt, _ = picker.pick(left, deck.burn, replace=False)
    cards = [deck.faces[codes[card_id]] for card_id in reader.of_the_round()]
    carried = None
    if view._carried is not None:
        top = tuple(
            each._replace(card=card) for each, card in zip(view._carried, cards, strict=False)
        )
        carried = CarriedCards(top, Discards(discards))
    lifted = own_cards(carried.top, deck) if carried else b""
    arrangement, position = _arrange(deck, discards + gone, reader, codes, burnt, lifted)
    shoe = Shuffle(deck, key, 0, arrangement)
    if reader.refilled_at is not None:
        shoe.burnt = len(burnt)  # Fewer than the rules say, if the shoe was kept from others.
    effects = sum(isinstance(call, Applied) for call in view._calls)
    taken = deck.cards_of(guessed + gone + burnt) if round_in_shoe else ()
    later = _cards_after_the_round(view, reader, taken, picker) if effects else []
    return History(
        revision=revision.PRESENT,
        rules=judge.rules,
        source=shoe,
        position=position,
        bankrolls=view._opening_bankrolls,
        banker=first_banker(view),
        funds_checked=view.funds_checked,
        step=view.step - reader.moves - effects - bool(view.boxes),
        bets=as_placed(judge.rules, [box.bet for box in view.boxes]),
        calls=tuple(_with_their_cards(view, reader, [*cards, *later])) if effects else view._calls,
        new_key=key,
        carried=carried,
    )


def _arrange(
    deck: Deck, discards: bytes, reader: EventReader, guesses: Codes, burnt: bytes, carried: bytes
) -> tuple[Arrangement, int]:
    """A shoe that deals the round again, and the position at which the round starts."""
    own = reader.from_the_shoe(reader.of_the_round())[len(carried) :]
    codes = bytes(guesses[card_id] for card_id in own)
    if not codes and not discards and not carried:
        return Arrangement(), 0
    if reader.burnt is not None:
        return Arrangement(burnt + codes), 0
    if reader.refilled_at is not None:
        cut = sum(card_id < reader.refilled_at for card_id in own)
        earlier = burnt + without(deck.cards, burnt + codes[:cut])
        return Arrangement(earlier + codes[:cut], codes[cut:]), len(earlier)
    earlier = discards + carried
    if earlier and len(burnt) == deck.burn:
        return Arrangement(burnt + earlier + codes), len(burnt + earlier)
    return Arrangement(earlier + codes, quiet=True), len(earlier)


def _cards_after_the_round(
    view: View, reader: EventReader, taken: tuple[Card, ...], picker: Picker
) -> list[Card | None]:
    """Guess the cards that effects reached after the round. One of a replaced shoe is ``None``."""
    deck, own = deck_of(view.rules), set(reader.own_cards(view._round_in_shoe))
    pool = deck.codes_of((Counter(view.unseen) - Counter(taken)).elements())
    cards = []
    for card_id in range(len(reader.of_the_round()), len(reader.cards)):
        if (card := reader.cards[card_id]) is None and card_id >= reader.shoe_began_at:
            if card_id in own and pool:
                code, pool = picker.pick(pool, 1, deck.infinite)
            else:
                code, _ = picker.pick(deck.cards, 1, replace=True)
            card = deck.faces[code[0]]
        cards.append(card)
    return cards


def _with_their_cards(view: View, reader: EventReader, cards: list[Card | None]) -> Iterator[Call]:
    """The view's calls, with the cards that it hides of them."""
    deck, carried = deck_of(first_rules(view)), len(view._carried or ())
    from_outside = (cards[card_id] for card_id in reader.from_outside if card_id >= carried)
    lifted = (cards[n] for n in reader.from_the_shoe(range(len(reader.of_the_round()), len(cards))))
    for call in view._calls:
        deck = deck_of(call.rules) if isinstance(call, ChangeRules) else deck
        if isinstance(call, Applied):
            effect, found, any_card = call.effect, call.found, deck.faces[deck.cards[0]]
            if isinstance(effect, Replace | Insert):
                effect = evolve(effect, card=next(from_outside, None) or any_card)
            if found:
                again = tuple(next(lifted, None) or any_card for _ in found.lifted)
                found = found._replace(lifted=again)
            call = evolve(call, effect=effect, found=found)
        yield call
