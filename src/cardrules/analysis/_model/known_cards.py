"""What effects have let one player know of the dealer's hand and of the cards to come."""

from typing import NamedTuple

from cardrules._engine.state.event_reader import EventReader
from cardrules._engine.views.view import View, face_up_dealer_cards
from cardrules._judging.judge import Judge
from cardrules._values.errors import UnsupportedRules


class Slot(NamedTuple):
    """One card, as far as it is known."""

    code: int | None = None
    excluded: frozenset[int] = frozenset()
    """The codes that a failed peek has ruled out."""


UNKNOWN = Slot()


class KnownCards(NamedTuple):
    dealer: tuple[Slot, ...]
    altered: bool
    """It says whether an effect has changed the dealer's hand."""
    coming: tuple[Slot, ...]
    """The top of the shoe, down to the last card of which anything is known."""
    elsewhere: tuple[Slot, ...] = ()
    """A card that was peeked at, and that now neither the dealer nor the hand in turn can get."""

    def codes(self) -> list[int]:
        return [slot.code for slot in self.dealer + self.coming if slot.code is not None]

    def after(self, drawn: int) -> "KnownCards":
        return self._replace(coming=self.coming[drawn:])

    def taken_by_others(self) -> "KnownCards":
        """Return what is known once other hands have drawn the cards to come."""
        peeked_at = tuple(slot for slot in self.coming if slot.excluded)
        return self._replace(coming=(), elsewhere=self.elsewhere + peeked_at)

    def has_ruled_out(self) -> bool:
        return any(slot.excluded for slot in self.dealer + self.coming + self.elsewhere)


def refuse_effect(cause: str) -> UnsupportedRules:
    return UnsupportedRules(
        "effect_used",
        f"no exact answer, because {cause}: a chart still plays, by the cards in view",
    )


def known_cards(judge: Judge, view: View, events: EventReader) -> KnownCards | None:
    """Return what the player knows, or ``None`` if that is only the face-up cards."""
    excluded = _ruled_out_by_peek(judge, events) if view.dealer.altered else {}

    def slot(number: int) -> Slot:
        if card := events.cards[number]:
            return Slot(judge.deck.code_of[card])
        if number in events.from_outside:
            raise refuse_effect(
                "a card that Replace or Insert brought in is hidden, and could be any"
            )
        return Slot(None, excluded.pop(number, frozenset()))

    dealer, coming = tuple(map(slot, events.dealer.card_ids)), list(map(slot, events.top))
    while coming and coming[-1] == UNKNOWN:
        coming.pop()
    elsewhere = tuple(map(slot, list(excluded)))
    known = KnownCards(
        dealer=dealer, altered=view.dealer.altered, coming=tuple(coming), elsewhere=elsewhere
    )
    is_plain = not known.altered and len(known.codes()) == len(face_up_dealer_cards(view))
    return None if is_plain else known


def _ruled_out_by_peek(judge: Judge, events: EventReader) -> dict[int, frozenset[int]]:
    """Return what a hidden card cannot be. That stays true wherever an effect moves the card."""
    hidden = [number for number in events.no_natural if events.cards[number] is None]
    if not hidden:
        return {}
    if len(hidden) > 1:
        raise refuse_effect("the dealer's hand was changed after a peek at two hidden cards")
    if hidden[0] in events.from_outside:
        return {}
    seen = judge.dealer_of(judge.deck.codes_of(events.cards[at] for at in events.no_natural))
    naturals = frozenset(code for code in judge.deck.distinct if seen.after[code].natural)
    return {hidden[0]: naturals} if naturals else {}
