"""The shoe as one round leaves it for the next."""

from collections import Counter

from cardrules._engine.state.event_reader import Story
from cardrules._engine.state.state import State
from cardrules._shoe.marks import Discards, Marked, Marks
from cardrules._shoe.shoe import Shoe, Source
from cardrules.events import ShoeReplaced


def shoe_of(state: State) -> Shoe:
    return Shoe(state.source, state.position, _marks_of(state))


def replace_shoe(state: State, source: Source) -> None:
    state.dealt_from_old_shoe = state.dealt_codes()
    state.source = source
    state.position = state.round_start = 0
    if state.handled:
        state.handled = None
        state.note(ShoeReplaced())


def _marks_of(state: State) -> Marks | None:
    if (handled := state.handled) is None:
        return None
    deck = state.judge.deck
    story = Story(state.journal.all_events(), len(state.bets), state.opening.carried)
    top = tuple(
        Marked(deck.faces[code], story.seen_only_by.get(number), number in story.conjured)
        for code, number in zip(handled.top, story.top, strict=True)
    )
    gone = sorted(set(story.own_cards(not state.dealt_from_old_shoe)) - set(story.top))
    seen = [Marked(story.cards[number], story.seen_only_by.get(number)) for number in gone]
    shown = deck.codes_of(each.card for each in seen if each.seen_by is None)
    glimpsed = Counter([*handled.discards.glimpsed, *(each for each in seen if each.seen_by)])
    # A stacked shoe is never shuffled, and copies beyond the deck's tell nobody anything.
    for each, copies in glimpsed.items():
        glimpsed[each] = min(copies, len(deck.used(b"", deck.codes_of([each.card] * copies))))
    discards = Discards(deck.used(handled.discards.shown, shown), tuple(glimpsed.elements()))
    return Marks(top, discards, ready=handled.round_end is not None)
