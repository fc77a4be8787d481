"""The exact odds of a side bet, by counting every way in which its cards can fall.

However many cards a box takes from a shuffled shoe, the dealer's are as likely to be any of the
rest. So each bet's cards are drawn straight off the top. Every chance is an array, with one entry
for each of several shoes.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache

import numpy as np

from cardrules._judging.judge import Judge, Memo, judge_of
from cardrules._judging.side_bets import needs_dealer_hand
from cardrules._judging.verdicts import Verdict
from cardrules._rules.side_bet import SideBet, groups_of
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.errors import InvalidBet, UnsupportedRules
from cardrules._values.wording import quoted, suggestion
from cardrules.analysis._chart import Chart
from cardrules.analysis._edges.house_edge import check_chart_fits
from cardrules.analysis._edges.side_bet_states import Dealt, Features, SideBetState, SideBetStates
from cardrules.analysis._model.arrays import Floats
from cardrules.analysis._model.cards_left import CardsLeft, ShoeLike, cards_left
from cardrules.analysis._model.limits import check_size, unsupported
from cardrules.analysis._model.support import check_cards_add, check_supported
from cardrules.analysis._strategy.basic_strategy import basic_strategy

MAX_DRAWS = 1_000_000
_DRAWS_PER_JUDGEMENT = 20
"""Judging the lines on some new cards takes about as long as this many draws."""

_Codes = tuple[int, ...]


def side_bet_edge(
    rules: TableRules, name: str, chart: Chart | None = None, *, shoe: ShoeLike | None = None
) -> float:
    """Return the house edge of the side bet ``name``, off the top of the shoe.

    The bet must be one of ``rules.side_bets``. Chip rounding is left out. ``shoe`` maps each rank
    or card to the number left, as ``view.unseen`` does.

    A bet on ``first_three`` depends on whether the box draws. It is priced for a player who follows
    ``chart``, or else ``basic_strategy(rules)``.

    Raises ``UnsupportedRules`` if there is no exact answer, as for any bet on ``final_hand``.
    """
    bet = offered_side_bet(require_rules(rules), name)
    check_chart_fits(chart, rules)
    return -float(expectations(verdict_odds(rules, bet, [cards_left(rules, shoe)], chart))[0])


def verdict_odds(
    rules: TableRules, bet: SideBet, shoes: Sequence[CardsLeft], chart: Chart | None = None
) -> dict[Verdict, Floats]:
    """Return the chance of each way in which the bet can end, from each of the shoes."""
    check_supported(rules)
    check_cards_add(rules)
    if "final_hand" in groups_of(bet) or (bet.depends_on_play and rules.switch_second_cards):
        cause = f"{quoted(bet.name)} depends on more of the play than a lone box's first decision"
        raise unsupported("depends_on_play", cause)
    judge = judge_of(rules)
    for left in shoes:
        _require_enough_cards(judge, bet, left)
    if bet.depends_on_play:
        chart = chart or basic_strategy(rules)
    states = SideBetStates(judge, bet, chart)
    counts = np.array([left.counts for left in shoes], float).T
    odds: dict[Verdict, Floats] = {}
    for state, chance in _settled_states(judge, bet, states, counts).items():
        verdict = states.verdict(state)
        verdict = verdict._replace(pay_lines=tuple(sorted(verdict.pay_lines, key=bet.lines.index)))
        odds[verdict] = odds.get(verdict, 0) + chance
    return odds


def expectations(odds: dict[Verdict, Floats]) -> Floats:
    """Return what a unit staked expects to win, from each shoe."""
    means: Floats = np.array([float(verdict.per_real) for verdict in odds]) @ list(odds.values())
    return means


def offered_side_bet(rules: TableRules, name: str) -> SideBet:
    for bet in rules.side_bets:
        if bet.name == name:
            return bet
    way_out = (
        suggestion(name, [bet.name for bet in rules.side_bets])
        if rules.side_bets
        else "these rules offer none, so add it to their side_bets"
    )
    raise InvalidBet("unknown_side_bet", f"there is no side bet {quoted(name)}: {way_out}")


def _require_enough_cards(judge: Judge, bet: SideBet, left: CardsLeft) -> None:
    """A round that runs out of cards is void, and whether it does depends on the play."""
    rules = judge.rules
    if judge.deck.infinite:
        return
    codes = Counter(dict(enumerate(left.counts))).elements()
    points = sorted(judge.empty_hand.after[code].facts.score.hard for code in codes)
    dealt = rules.boxes_per_bet * rules.cards_dealt + judge.dealer_cards_dealt
    if len(points) - left.burn < dealt:
        raise UnsupportedRules(
            "shoe_too_short", f"this shoe is too small for the deal of {dealt} cards: add cards"
        )
    hands = rules.boxes_per_bet * (rules.max_hands + bool(rules.redraw_on)) + 1
    asks_for_natural = any(line.dealer_natural is not None for line in bet.lines)
    waits = needs_dealer_hand(bet) or bet.depends_on_play
    waits |= asks_for_natural and rules.hole_card != "peek"
    if waits and sum(points[: len(points) - left.burn]) < hands * (rules.target + points[-1]):
        raise UnsupportedRules(
            "shoe_too_short",
            "this shoe might run out before the dealer has finished, so the side bet's edge "
            "depends on the play: add cards, or measure it with cardrules.simulation.simulate",
        )


class _MergedShoe:
    """Shoes in which the cards with the same features all have the code of one example."""

    def __init__(self, judge: Judge, counts: Floats, features: Features) -> None:
        alike: dict[Hashable, list[int]] = {}
        for code in np.flatnonzero(counts.sum(axis=1)).tolist():
            alike.setdefault(features.of(judge, judge.deck.faces[code]), []).append(code)
        self.example = {code: codes[0] for codes in alike.values() for code in codes}
        self._copies = {codes[0]: counts[codes].sum(axis=0) for codes in alike.values()}
        self._most = {code: copies.max() for code, copies in self._copies.items()}
        self._size = counts.sum(axis=0)
        self._chances = cache(self._chance)

    def draws(self, gone: _Codes) -> Iterator[tuple[int, Floats]]:
        for code, most in self._most.items():
            if (alike_gone := gone.count(code)) < most:
                yield code, self._chances(code, alike_gone, len(gone))

    def _chance(self, code: int, alike_gone: int, all_gone: int) -> Floats:
        left = np.maximum(self._copies[code] - alike_gone, 0)
        chance: Floats = left / np.maximum(self._size - all_gone, 1)
        return chance


def _settled_states(
    judge: Judge, bet: SideBet, states: SideBetStates, counts: Floats
) -> dict[SideBetState, Floats]:
    """Deal card by card, and return the chance of each state in which every line is decided.

    Cards are told apart only as far as the open lines can, which soon leaves few sorts of them.
    """
    merged: Memo[Features, _MergedShoe] = Memo(lambda each: _MergedShoe(judge, counts, each))
    after: Memo[tuple[SideBetState, int], SideBetState] = Memo(
        lambda draw: states.of(draw[0].with_card(draw[1]))
    )
    settled: dict[SideBetState, Floats] = {}
    deals: dict[tuple[SideBetState, _Codes], Floats]
    deals = {(states.of(Dealt()), ()): np.ones(counts.shape[1])}
    draws, too_many = 0, f"ways to draw cards that {quoted(bet.name)} tells apart"
    while deals:
        longer: dict[tuple[SideBetState, _Codes], Floats] = {}
        for (state, gone), chance in deals.items():
            if state.is_settled:
                settled[state] = settled.get(state, 0) + chance
                continue
            for code, of_card in merged[state.features].draws(gone):
                following = after[state, code]
                example = merged[following.features].example
                taken = () if judge.deck.infinite or following.is_settled else (*gone, code)
                deal = following, tuple(sorted([example[each] for each in taken]))
                both = chance * of_card
                longer[deal] = longer[deal] + both if deal in longer else both
                draws += 1
            check_size(draws + _DRAWS_PER_JUDGEMENT * len(after), MAX_DRAWS, too_many)
        deals = longer
    return settled
