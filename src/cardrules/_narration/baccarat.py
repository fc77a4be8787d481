"""A baccarat table's last call, in sentences."""

from collections.abc import Iterator

from cardrules._baccarat.judging import cards_burnt_after, total_of, winner_of
from cardrules._baccarat.table import Record, View, require_view
from cardrules._narration.speech import does, gain, named, seat_change, what_it_pays
from cardrules._values.money import format_money
from cardrules._values.wording import capitalised, counted, printable


def narrate(view: View) -> tuple[str, ...]:
    """What the last call did, as plain sentences on one line each. The viewer is "you"."""
    if change := require_view(view)._last_change:
        sentences = [seat_change(view.player, change) or ""]
    else:
        sentences = [*_of_the_coup(view.player, view.coup)] if view.coup else []
    return tuple(printable(f"{sentence}.") for sentence in sentences)


def _of_the_coup(viewer: str | None, coup: Record) -> Iterator[str]:
    if coup.shuffled:
        yield "The shoe is shuffled"
    if card := coup.burn_card:
        burnt = counted(cards_burnt_after(card), "more card")
        yield f"{capitalised(named([card]))} is turned up, and burnt with {burnt}"
    for result in coup.results:
        stakes = does(viewer, result.player, "stake")
        yield f"{stakes} {format_money(result.stake)} on {_in_words(result.wager)}"
    yield from _of_the_hands(coup)
    for result in coup.results:
        why = f": {what_it_pays(result.line)}" if result.line else ""
        yield f"{gain(viewer, result)} on {_in_words(result.wager)}{why}"


def _of_the_hands(coup: Record) -> Iterator[str]:
    hands, dealt = [(name, coup.hands[name]) for name in coup.rules.hands], coup.rules.cards_dealt
    for name, hand in hands:
        cards = hand.cards[:dealt]
        total = f"{'a natural ' * hand.natural}{total_of(coup.rules, cards)}"
        yield f"{capitalised(name)} gets {named(cards)}, making {total}"
    for name, hand in hands:
        if drawn := hand.cards[dealt:]:
            yield f"{capitalised(name)} draws {named(drawn)}, making {hand.total}"
    low, high = sorted(hand.total for _, hand in hands)
    winner = winner_of(coup.hands)
    yield f"{capitalised(winner)} wins, {high} to {low}" if winner else f"It is a tie at {high}"


def _in_words(name: str) -> str:
    return name.replace("_", " ")
