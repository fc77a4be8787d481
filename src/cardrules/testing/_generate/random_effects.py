"""Choosing an effect that the table accepts."""

from collections.abc import Collection
from fractions import Fraction

from attrs import evolve

from cardrules import Card, Money, Table, TurnKind, apply, events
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
from cardrules.testing._call import Call, call_of
from cardrules.testing._features import EFFECTS, INSERTS, PAYMENTS
from cardrules.testing._generate.random_calls import Choose
from cardrules.testing._invariants.readings import is_stacked
from cardrules.testing._referee.cover import most_collected, most_paid
from cardrules.testing._referee.event_reader import as_text
from cardrules.testing._referee.model import round_down
from cardrules.testing._referee.scoring import shoe_of

_DEPTH = 4
"""How far into the shoe the effects reach."""
_CARDS_TO_SPARE = 20


def choose_effect(
    choose: Choose, table: Table, deck: list[Card], features: Collection[str]
) -> tuple[str, Call] | None:
    """Any cards to stack first, and an effect that is then accepted at this table."""
    of_cards = EFFECTS in features or INSERTS in features
    if PAYMENTS in features and table.boxes and (not of_cards or not choose(range(4))):
        return "", call_of(apply, _choose_payment(choose, table), step=table.step)
    if not of_cards:
        return None
    stacked, left = is_stacked(table), table.shoe.remaining
    depth = _DEPTH if stacked or left is None or shuffles_first(table) else min(left, _DEPTH)
    hands = open_hands(table)
    dealer = [DealerCard(index) for index in range(len(table.dealer.cards)) if table.turn]
    rows: list[list[Place]] = [[*map(ShoeCard, range(depth))], [*dealer], *hands]
    if turn := table.turn:  # The hand in turn gets twice its share.
        rows += [row for row in hands if row[0] == HandCard(turn.box, turn.hand_index, 0)]
    rows = [row for row in rows if row]
    place, other = choose(row := choose(rows)), choose(choose(rows))
    effects: list[Effect] = [Reveal(place, choose([None, *table.bankrolls, *table.bankrolls]))]
    effects += [Replace(place, choose(deck))]
    effects += [Swap(place, other)] if place != other else []
    effects += [Discard(place)] if _can_spare(table, place, len(row)) else []
    effects = effects if EFFECTS in features else []
    if INSERTS in features:
        effects.append(Insert(choose([place, _after(row[-1], place)]), choose(deck)))
    effect = choose(effects)
    reached = [place, other] if isinstance(effect, Swap) else [place]
    needed = max(it.depth + 1 if isinstance(it, ShoeCard) else 0 for it in reached)
    lacking = [choose(deck) for _ in range(needed - (left or 0)) if stacked]
    return as_text(lacking), call_of(apply, effect, step=table.step)


def _after(last: Place, place: Place) -> Place:
    """The place just past a hand's last card. The shoe's is too far, so that stays ``place``."""
    return place if isinstance(last, ShoeCard) else evolve(last, index=last.index + 1)


def _choose_payment(choose: Choose, table: Table) -> Pay:
    """A gift or a fee, which is often all that its payer can spare."""
    player = choose([who for box in table.boxes for who in (box.owner, *box.bet.behind)])
    sign, amounts = choose([1, -1]), list[Money]([1, Fraction(7, 2), 0, 25])
    if (most := most_payable(table, player if sign < 0 else table.round_banker)) is not None:
        amounts = [most, *(min(amount, most) for amount in amounts)]
    return Pay(player, sign * choose(amounts), "gift" if sign > 0 else "fee")


def most_payable(table: Table, payer: str | None) -> Money | None:
    """What is left beyond the cover for open wagers, or ``None`` if there is no limit."""
    if payer is None or not table.funds_checked:
        return None
    rules, wagers = table.round_rules, [it for box in table.boxes for it in box.wagers]
    taken = (it for it in table.events if isinstance(it, events.CashedOut) and it.player == payer)
    spare = table.bankrolls.get(payer, sum(it.amount for it in taken))
    for wager in (it for it in wagers if not it.result):
        if payer == table.round_banker:
            spare -= (wager.stake + wager.free_stake) * most_paid(rules, wager.name)
        elif payer == wager.player:
            spare -= wager.stake * (most_collected(rules, wager.name) - 1)
    return round_down(rules, spare)


def shuffles_first(table: Table) -> bool:
    return not table.turn and table.shoe.shuffle_due


def open_hands(table: Table) -> list[list[Place]]:
    settled = settled_hands(table)
    return [
        [HandCard(number, index, card) for card in range(len(hand.cards))]
        for number, box in enumerate(table.boxes)
        for index, hand in enumerate(box.hands)
        if (number, index) not in settled
    ]


def settled_hands(table: Table) -> list[tuple[int, int]]:
    return [(result.box, result.hand_index) for result in table.results if result.wager == "main"]


def _can_spare(table: Table, place: Place, cards_in_its_row: int) -> bool:
    rules, turn = table.rules, table.turn
    if isinstance(place, ShoeCard):
        # Or a small shoe could be left with too few cards for a deal.
        spare = shoe_of(rules).total() - rules.burn_cards - 2 * (rules.max_boxes + 1)
        is_dealt = turn is not None and turn.kind is TurnKind.PLAY
        return is_dealt or not rules.decks or spare >= _CARDS_TO_SPARE or is_stacked(table)
    if isinstance(place, HandCard) and turn and _may_yet_be_switched(table, place.box):
        return False
    return cards_in_its_row > 1


def _may_yet_be_switched(table: Table, box: int) -> bool:
    turn = table.turn
    if not (turn and table.rules.switch_second_cards) or turn.kind is TurnKind.BANK:
        return False
    return turn.kind not in (TurnKind.PLAY, TurnKind.REDRAW) or box // 2 > turn.box // 2
