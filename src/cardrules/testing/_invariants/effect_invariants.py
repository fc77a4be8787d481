"""The invariants about effects: what they pay, where they leave the cards, and who sees which."""

from collections import Counter
from collections.abc import Sequence

from cardrules import Card, Suit, View, events
from cardrules.effects import Discard, Insert, Replace, Reveal
from cardrules.testing._invariants.recorded_effects import cards_to_come
from cardrules.testing._invariants.transition import Faults, Transition, turn_key
from cardrules.testing._referee.cashier import outcome_by_sign
from cardrules.testing._referee.effects_referee import index_of, move_cards, places_in
from cardrules.testing._referee.event_reader import Row, as_text, viewer_name
from cardrules.testing._referee.model import CardEffect, round_down
from cardrules.testing._referee.scoring import shoe_of

_CARDS_COMPARED = 4
"""Of those to come. A deeper one is compared when it has moved up."""


def payments_are_as_asked(change: Transition) -> Faults:
    """A payment is one more result, rounded down to the chip, and it leaves the play as it was."""
    if not change.paid:
        return
    before, after, pay = change.before, change.after, change.recorded.payments[-1]
    net = round_down(after.round_rules, pay.amount)
    bettors = [(box.owner, *box.bet.behind) for box in change.boxes]
    box = next((n for n, players in enumerate(bettors) if pay.player in players), None)
    due = [(pay.player, box, pay.name, outcome_by_sign(net), 0, net)]
    new = after.results[len(before.results) :]
    if [(it.player, it.box, it.wager, it.outcome, it.stake, it.net) for it in new] != due:
        yield f"{pay} gave the results {new}"
    if any(view.results != after.results for view in change.views):
        yield f"a view lacks {pay}"
    was, now = ((it.shoe, it.boxes, it.dealer, turn_key(it)) for it in (before, after))
    if was != now:
        yield f"{pay} changed the cards, the wagers or the turn"


def effects_move_only_their_cards(change: Transition) -> Faults:
    """The cards to come are the earlier ones, as the effects and the dealing have left them."""
    before, after = change.before, change.after
    if not change.in_round and (effect := change.effect):
        depth = max(map(index_of, places_in(effect))) + _CARDS_COMPARED
        due = cards_to_come(before, depth)
        move_cards(effect, [due, due])
        if (
            found := cards_to_come(
                after, depth + isinstance(effect, Insert) - isinstance(effect, Discard)
            )
        ) != due:
            yield f"{effect} leaves {as_text(found)} to come, and not {as_text(due)}"
        if (before.boxes, before.dealer) != (after.boxes, after.dealer):
            yield f"{effect} changed a round that is over"
    if not (change.in_round and change.has_effects):
        return
    shoes = [(before, change.earlier_shoe)]
    shoes += [(after, change.referee.shoe)] if after.turn or not after.shoe.shuffle_due else []
    for table, due in shoes:
        found = cards_to_come(table, min(len(due), _CARDS_COMPARED))
        if found != (due := due[: len(found)]):
            yield f"at step {table.step}, {as_text(found)} are to come, and not {as_text(due)}"


def effects_show_only_what_they_should(change: Transition) -> Faults:
    """Whoever was shown a card knows it wherever it goes, and nobody else learns of it."""
    if change.in_round and change.has_effects:
        told = [event for event in change.history if isinstance(event, events.CardRevealed)]
        if told != change.effects_referee.revealed:
            yield f"the events show {told}, and should show {change.effects_referee.revealed}"
    elif not change.effect:
        return
    for view in change.views:
        for whole, seen in zip(change.history, view.events, strict=True):
            if isinstance(whole, events.CardRevealed):
                card = whole.card if whole.player in (None, view.player) else None
                if seen != events.CardRevealed(whole.player, whole.place, card):
                    yield f"{viewer_name(view)} is told of {whole} as {seen}"
        if change.effect and not change.in_round:
            to_come, learnt = _known_between_rounds(change, change.effect, view)
        else:
            to_come, learnt = _known_in_a_round(change, view)
        while to_come and to_come[-1] is None:
            to_come.pop()
        if list(view.next_cards) != to_come:
            has, due = as_text(view.next_cards), as_text(to_come)
            yield f"{viewer_name(view)} expects {has!r}, not {due!r}"
        yield from _unseen_falls_by(change, view, learnt)


def _known_in_a_round(change: Transition, view: View) -> tuple[Row, list[Card]]:
    """The cards to come as the viewer should know them, and the shoe's own that they just saw."""
    known, earlier = change.known_to(view.player), change.known_earlier_to(view.player)
    to_come: Row = [known.get(id(card)) for card in change.referee.shoe]
    # Deeper than this round can reach, all is as it was.
    to_come += change.before.view(view.player).next_cards[len(change.earlier_shoe) :]
    if not change.after.turn and change.after.shoe.shuffle_due:
        to_come = []
    old = set() if change.new(events.DiscardsReshuffled) else set(earlier)
    old |= {id(it.card) for _, it in change.recorded.effects if isinstance(it, Replace | Insert)}
    learnt = [card for key, card in known.items() if key not in old]
    return to_come, learnt


def _known_between_rounds(
    change: Transition, effect: CardEffect, view: View
) -> tuple[Row, list[Card]]:
    depth = max(map(index_of, places_in(effect)))
    known: Row = [*change.before.view(view.player).next_cards, *[None] * (depth + 1)]
    move_cards(effect, [known, known])
    if isinstance(effect, Replace | Insert):
        known[depth] = None
    if isinstance(effect, Reveal) and effect.to in (None, view.player) and not known[depth]:
        known[depth] = card = change.new(events.CardRevealed)[0].card
        return known, [card] if card else []
    return known, []


def _unseen_falls_by(change: Transition, view: View, learnt: Sequence[Card]) -> Faults:
    full = shoe_of(change.rules)
    refilled = bool(change.new(events.DiscardsReshuffled))
    # An earlier round may have left cards on the shoe that were never its own, or were seen.
    is_exact = change.in_round and not change.recorded.follows_effects
    if (refilled and not is_exact) or (change.after.is_stacked and _lacks_a_suit(full)):
        return
    is_full = bool(refilled or change.new(events.Shuffled))
    had = dict(full if is_full else change.before.view(view.player).unseen)
    least = had.copy()
    for card in learnt if change.rules.decks else ():
        if least.get(card):
            least[card] -= 1
    most, unseen = least if is_exact else had, view.unseen
    if unseen == least:
        return
    if wrong := [card for card in full if not least[card] <= unseen[card] <= most[card]]:
        yield f"{viewer_name(view)} has the wrong count of {as_text(wrong)} in unseen"


def _lacks_a_suit(shoe: Counter[Card]) -> bool:
    """Whether a card of another suit may stand in for a stacked one."""
    suits = Counter(card.rank for card in shoe if not card.label)
    return any(count < len(Suit) for count in suits.values())
