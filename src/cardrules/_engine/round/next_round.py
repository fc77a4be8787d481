"""The shoe as one round leaves it for the next."""

from collections import Counter

from cardrules._engine.state.event_reader import EventReader
from cardrules._engine.state.state import State
from cardrules._shoe.lifted import CarriedCards, Discards, KnownCard
from cardrules._shoe.shoe import Shoe, Source
from cardrules.events import ShoeReplaced


def shoe_of(state: State) -> Shoe:
    return Shoe(state.source, state.position, _carried_cards(state))


def replace_shoe(state: State, source: Source) -> None:
    state.dealt_from_old_shoe = state.dealt_codes()
    state.source = source
    state.position = state.round_start = 0
    if state.lifted:
        state.lifted = None
        state.emit(ShoeReplaced())


def _carried_cards(state: State) -> CarriedCards | None:
    if (lifted := state.lifted) is None:
        return None
    deck = state.judge.deck
    reader = EventReader(state.journal.all_events(), len(state.bets), state.before_deal.carried_top)
    top = tuple(
        KnownCard(
            deck.faces[code], reader.seen_only_by.get(card_id), card_id in reader.from_outside
        )
        for code, card_id in zip(lifted.top, reader.top, strict=True)
    )
    gone = sorted(set(reader.own_cards(not state.dealt_from_old_shoe)) - set(reader.top))
    seen = [KnownCard(reader.cards[card_id], reader.seen_only_by.get(card_id)) for card_id in gone]
    shown = deck.codes_of(each.card for each in seen if each.seen_by is None)
    glimpsed = Counter([*lifted.discards.glimpsed, *(each for each in seen if each.seen_by)])
    # A stacked shoe is never shuffled, and copies beyond the deck's tell nobody anything.
    for each, copies in glimpsed.items():
        glimpsed[each] = min(copies, len(deck.used(b"", deck.codes_of([each.card] * copies))))
    discards = Discards(deck.used(lifted.discards.shown, shown), tuple(glimpsed.elements()))
    return CarriedCards(top, discards, ready=lifted.round_end is not None)
