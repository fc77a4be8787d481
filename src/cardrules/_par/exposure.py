"""The most that one box can win or lose, however it is played."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from cardrules._par.findings import Exposure
from cardrules._values.action import Action
from cardrules._values.money import Money, simplest
from cardrules.analysis._model.game import Game, StakedHand, StakeInBets
from cardrules.analysis._model.states import States, finish_of, may_split

_Bounds = list[tuple[Money, Money]]
"""The least and the most net result, against each of the dealer's endings."""


def exposure_of(game: Game) -> Exposure:
    """Return the bounds in opening bets. They assume that the shoe has the cards for them."""
    rules, judge = game.rules, game.judge
    codes = list({game.groups.kind_of[code]: code for code in judge.deck.distinct}.values())
    raised = 1 + rules.max_raise
    stake = StakeInBets(real=raised, allowance=raised, double=(rules.max_double_bets or 0) * raised)
    empties = [judge.empty_hand, *[judge.empty_altered_hand] * judge.offers_new_cards]
    lone = [empty.after[code] for empty, code in product(empties, codes)]
    two_cards = [StakedHand(hand.after[code], stake) for hand, code in product(lone, codes)]
    dealt = two_cards if rules.cards_dealt == 2 else [StakedHand(hand, stake) for hand in lone]

    pairs = {
        pair.hand.facts.pair: (pair, code)
        for pair, (_, code) in zip(two_cards, product(lone, codes), strict=True)
        if may_split(pair)
    }
    played = [_bounds(game, [*dealt, *(pair for pair, _ in pairs.values())])]
    played += (_split_bounds(game, pair, code, codes) for pair, code in pairs.values())
    peeks = rules.dealer_up_cards == 2 or rules.hole_card == "peek"
    nets: list[Money] = []
    for at, ending in enumerate(game.endings.all):
        if ending.natural:
            nets += (game.settled[state][at][1] for state in dealt)
        if not (ending.natural and peeks):
            nets += (net for bounds in played for net in bounds[at])
    return Exposure(
        most_won=simplest(Fraction(max(nets))), most_lost=simplest(Fraction(-min(nets)))
    )


def _split_bounds(game: Game, pair: StakedHand, code: int, codes: Sequence[int]) -> _Bounds:
    deck, empty = game.judge.deck, game.judge.empty_split_hand
    matching = [other for other in deck.distinct if empty.after[code].after[other].facts.pair]
    starts = [empty.after[first].after[second] for first, second in product(matching, codes)]
    hands = game.rules.max_hands if any(may_split(StakedHand(s)) for s in starts) else 2
    if not deck.infinite:
        hands = min(hands, sum(deck.counts[other] for other in matching))
    added = pair.stake.matched(free=Action.SPLIT in pair.hand.free_actions)
    first, later = (
        _bounds(game, [StakedHand(hand, stake) for hand in starts]) for stake in (pair.stake, added)
    )
    return [
        (least + (hands - 1) * later_least, most + (hands - 1) * later_most)
        for (least, most), (later_least, later_most) in zip(first, later, strict=True)
    ]


def _bounds(game: Game, starts: Sequence[StakedHand]) -> _Bounds:
    states = States(game, starts)
    finishes = {
        finish_of(game, state, move)
        for state, legal in zip(states.all, states.ever_legal, strict=True)
        for move in map(int, legal.nonzero()[0])
    }
    by_ending = zip(*([net for _, net in game.settled[each]] for each in finishes), strict=True)
    return [(min(nets), max(nets)) for nets in by_ending]
