"""What effects have let one player know of the dealer's hand and of the cards to come."""

from typing import NamedTuple

from cardrules._engine.state.event_reader import EventReader
from cardrules._engine.views.view import View, face_up_dealer_cards
from cardrules._judging.judge import Judge
from cardrules._values.errors import UnsupportedRules


class Slot(NamedTuple):
    """One card, as far as it is known."""

    code: int | None = None
    barred: frozenset[int] = frozenset()
    """The codes that a failed peek has ruled out."""


UNKNOWN = Slot()


class KnownCards(NamedTuple):
    dealer: tuple[Slot, ...]
    altered: bool
    """Whether the dealer's hand is."""
    coming: tuple[Slot, ...]
    """The top of the shoe, down to the last card of which anything is known."""
    elsewhere: tuple[Slot, ...] = ()
    """A card that was peeked at, and that now neither the dealer nor the hand in turn can get."""

    def codes(self) -> list[int]:
        return [slot.code for slot in self.dealer + self.coming if slot.code is not None]

    def after(self, drawn: int) -> "KnownCards":
        return self._replace(coming=self.coming[drawn:])

    def taken_by_others(self) -> "KnownCards":
        """Once other hands have drawn the cards to come."""
        peeked_at = tuple(slot for slot in self.coming if slot.barred)
        return self._replace(coming=(), elsewhere=self.elsewhere + peeked_at)

    def has_ruled_out(self) -> bool:
        return any(slot.barred for slot in self.dealer + self.coming + self.elsewhere)


def refuse_effect(cause: str) -> UnsupportedRules:
    return UnsupportedRules(
        "effect_used",
        f"no exact answer, because {cause}: a chart still plays, by the cards in view",
    )


def known_cards(judge: Judge, view: View, story: EventReader) -> KnownCards | None:
    """``None`` if the face-up cards say it all, as they do in a round without effects."""
    barred = _ruled_out_by_peek(judge, story) if view.dealer.altered else {}

    def slot(number: int) -> Slot:
        if card := story.cards[number]:
            return Slot(judge.deck.code_of[card])
        if number in story.from_outside:
            raise refuse_effect("a card that Replace brought in is hidden, and could be any")
        return Slot(None, barred.pop(number, frozenset()))

    dealer, coming = tuple(map(slot, story.dealer.card_ids)), list(map(slot, story.top))
    while coming and coming[-1] == UNKNOWN:
        coming.pop()
    elsewhere = tuple(map(slot, list(barred)))
    known = KnownCards(dealer, view.dealer.altered, tuple(coming), elsewhere)
    is_plain = not known.altered and len(known.codes()) == len(face_up_dealer_cards(view))
    return None if is_plain else known


def _ruled_out_by_peek(judge: Judge, story: EventReader) -> dict[int, frozenset[int]]:
    """By a card's number in the story. What a peek told of a card stays true wherever it goes."""
    hidden = [number for number in story.no_natural if story.cards[number] is None]
    if not hidden:
        return {}
    if len(hidden) > 1:
        raise refuse_effect("the dealer's hand was changed after a peek at two hidden cards")
    if hidden[0] in story.from_outside:
        return {}
    seen = judge.dealer_of(judge.deck.codes_of(story.cards[at] for at in story.no_natural))
    naturals = frozenset(code for code in judge.deck.distinct if seen.after[code].natural)
    return {hidden[0]: naturals} if naturals else {}
