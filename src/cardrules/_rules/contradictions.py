"""Checks for fields that are each valid but cannot hold together.

A field that merely has no effect is allowed. A check that reads a refused field is skipped.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from cardrules._rules.conditions import Conditions
from cardrules._rules.half_points import HIGH_TOTALS
from cardrules._rules.hand_class import HAND_CLASSES, NATURAL, HandClass, top_class
from cardrules._rules.scoring import (
    RunningTotal,
    cards_in_a_deck,
    points_of,
    possible_hands,
    total_in_words,
    total_of,
)
from cardrules._rules.side_bet import (
    AS_DEALT,
    CARDS_LOOKED_AT,
    conditions_in,
    crossed_limits,
    groups_of,
)
from cardrules._shoe.deck import unknown_custom_card
from cardrules._values.action import ACCEPTING, Action, TurnKind
from cardrules._values.cards import SUITS, Card, Rank
from cardrules._values.errors import Problem
from cardrules._values.money import Money, format_money, round_down
from cardrules._values.wording import listed, quoted, suggestion

if TYPE_CHECKING:
    from cardrules._rules.table_rules import TableRules

CARDS_FOR_A_HAND = 2

RENAMABLE = (*map(str, Action), *ACCEPTING.values(), *HAND_CLASSES)
"""The words that ``terms`` can rename, besides the names of the rules' own entries."""

IN_PYTHON = r" \([0-9]+ in Python\)"
"""Matches the part of a message that is of no use to the writer of a rules file."""


def _shown(rules: TableRules, total: int) -> str:
    return total_in_words(rules, total) + (f" ({total} in Python)" if rules.half_points else "")


def _insurance_without_one_up_card(rules: TableRules) -> Iterator[Problem]:
    if rules.insurance and rules.dealer_up_cards != 1:
        yield Problem("insurance", "needs dealer_up_cards = 1: set that, or turn insurance off")


def _hole_card_without_one_up_card(rules: TableRules) -> Iterator[Problem]:
    lone_card_hidden = (rules.hole_card, rules.cards_dealt, rules.dealer_up_cards) == ("none", 1, 0)
    if rules.hole_card != "peek" and rules.dealer_up_cards != 1 and not lone_card_hidden:
        yield Problem(
            "hole_card", f"{rules.hole_card!r} needs dealer_up_cards = 1: set that, or use 'peek'"
        )


def _back_bets_face_down(rules: TableRules) -> Iterator[Problem]:
    if rules.face_down and rules.max_back_bets:
        yield Problem("face_down", "excludes back bets: set max_back_bets to 0")


def _early_surrender_face_down(rules: TableRules) -> Iterator[Problem]:
    if rules.face_down and rules.surrender == "early":
        yield Problem("face_down", "excludes early surrender: set surrender to 'late' or 'none'")


def _hidden_draws(rules: TableRules) -> Iterator[Problem]:
    if rules.face_down_draws == "none":
        return
    if not rules.face_down:
        yield Problem("face_down_draws", "needs a face-down game: set face_down")
    if rules.free_double_on:
        yield Problem("face_down_draws", "a free double would show the total: empty free_double_on")


def _switch_without_a_pair(rules: TableRules) -> Iterator[Problem]:
    if rules.switch_second_cards and rules.boxes_per_bet != 2:
        yield Problem("switch_second_cards", "needs a pair of boxes: set boxes_per_bet to 2")


def _surrender_before_the_switch(rules: TableRules) -> Iterator[Problem]:
    if rules.switch_second_cards and rules.surrender == "early":
        cause = "comes before any surrender: set surrender to 'late' or 'none'"
        yield Problem("switch_second_cards", cause)


def _no_second_card_to_change(rules: TableRules) -> Iterator[Problem]:
    for field in ("switch_second_cards", "redraw_on"):
        if getattr(rules, field) and rules.cards_dealt == 1:
            yield Problem(field, "needs a box's first two cards: set cards_dealt to 2")


def _too_few_boxes_for_a_bet(rules: TableRules) -> Iterator[Problem]:
    for field in ("max_boxes", "max_boxes_per_player"):
        if (boxes := rules.boxes_per_bet) > getattr(rules, field):
            yield Problem("boxes_per_bet", f"is above {field}: set that to {boxes} or more")


def _free_double_of_any_size(rules: TableRules) -> Iterator[Problem]:
    if rules.max_double_bets and rules.free_double_on:
        yield Problem("max_double_bets", "a free double has one size: empty free_double_on")


def _banker_stops_too_soon(rules: TableRules) -> Iterator[Problem]:
    if rules.banker_stops_on and rules.banker_stops_on < rules.banker_min_stand_total:
        yield Problem("banker_stops_on", "is below banker_min_stand_total: change one of them")


def _above_target(rules: TableRules, field: str) -> Iterator[Problem]:
    if (total := getattr(rules, field) or 0) > rules.target:
        shown, target = _shown(rules, total), _shown(rules, rules.target)
        yield Problem(field, f"{shown} is above the target: use {target} or less")


def _no_class_to_take_the_bank(rules: TableRules) -> Iterator[Problem]:
    if rules.bank_passes == "to_top_class" and top_class(rules.ranking) is None:
        yield Problem("bank_passes", "needs a class in ranking that a player can hold: add one")


def _bonus_for_the_dealer(rules: TableRules) -> Iterator[Problem]:
    for bonus in (bonus for bonus in rules.bonuses if bonus.dealer_only or bonus.collects > 1):
        cause = f"{quoted(bonus.name)} is for the dealer, and a bonus only pays players"
        yield Problem("bonuses", f"{cause}: move it to ranking")


def _side_bets_on_missing_cards(rules: TableRules) -> Iterator[Problem]:
    for bet in rules.side_bets:
        if "dealer_hand" in groups_of(bet) and rules.banker_chooses:
            cause = "is on the dealer's last hand, which a choosing banker decides"
            yield Problem("side_bets", f"{quoted(bet.name)} {cause}: turn banker_chooses off")
        elif groups_of(bet) & AS_DEALT and rules.cards_dealt == 1:
            cause = "looks at a deal of two cards"
            way_out = 'set cards_dealt to 2, or its looks_at to "dealer_hand" or "final_hand"'
            yield Problem("side_bets", f"{quoted(bet.name)} {cause}: {way_out}")


def _push_without_bust(rules: TableRules) -> Iterator[Problem]:
    if rules.dealer_pushes_on is not None and rules.dealer_pushes_on <= rules.target:
        least = _shown(rules, rules.target + 1)
        yield Problem("dealer_pushes_on", f"must be a bust total: use {least} or more")


def _card_above_target(rules: TableRules) -> Iterator[Problem]:
    if busting := [r for r in dict.fromkeys(rules.ranks) if rules.points[r][0] > rules.target]:
        yield Problem(
            "points",
            f"one {listed(busting)} is over the target of {_shown(rules, rules.target)} "
            "by itself: lower its points, or take it out of ranks",
        )


def _custom_card_above_target(rules: TableRules) -> Iterator[Problem]:
    for each in rules.custom_cards:
        if points_of(rules, each.card)[0] > rules.target:
            cause = f"is over the target of {_shown(rules, rules.target)} by itself"
            yield Problem("custom_cards", f"{quoted(each.name)} {cause}: lower its points")


def _hand_that_never_busts(rules: TableRules) -> Iterator[Problem]:
    held = [(points_of(rules, each.card)[0], each.copies) for each in rules.custom_cards]
    if rules.max_hand_cards or all(points > 0 for points, copies in held if copies):
        return
    one_deck = sum(points * copies for points, copies in held)
    one_deck += sum(rules.points[rank][0] for rank in rules.ranks)
    if rules.decks is None or one_deck * rules.decks <= rules.target:
        cause = "with cards that add nothing, or subtract, a hand might draw and never bust"
        yield Problem("custom_cards", f"{cause}: set max_hand_cards")


def _shoe_too_small(rules: TableRules) -> Iterator[Problem]:
    if not (size := (rules.decks or 1) * cards_in_a_deck(rules)):
        yield Problem("ranks", "the deck has no cards: add ranks or custom_cards")
    if rules.decks is None or not size:
        return
    needed = CARDS_FOR_A_HAND * (rules.boxes_per_bet + 1)
    if size < needed:
        yield Problem("ranks", f"a shoe of {size} cannot deal a round: add ranks or decks")
    elif size - rules.burn_cards < needed:
        most = size - needed
        yield Problem("burn_cards", f"leaves too few of {size} cards to deal: burn at most {most}")


def _limits_without_a_whole_chip(rules: TableRules) -> Iterator[Problem]:
    if rules.chip is None:
        return
    limits: list[tuple[str, Money, Money | None]] = [("the table", rules.min_bet, rules.max_bet)]
    limits += [(quoted(bet.name), bet.min_bet, bet.max_bet) for bet in rules.side_bets]
    for name, least, most in limits:
        if most is not None and least <= most and round_down(most, rules.chip) < least:
            yield Problem(
                "chip",
                f"no multiple of {format_money(rules.chip)} lies between the min_bet and max_bet "
                f"of {name}: widen them, or use a smaller chip",
            )


def _repeated_names(rules: TableRules) -> Iterator[Problem]:
    for field in ("ranking", "bonuses", "side_bets", "custom_cards"):
        names = [entry.name for entry in getattr(rules, field)]
        for name in (name for name, count in Counter(names).items() if count > 1):
            yield Problem(field, f"{quoted(name)} is there twice: give each entry its own name")


def _misused_natural(rules: TableRules) -> Iterator[Problem]:
    if any(entry.name == NATURAL.name and entry != NATURAL for entry in rules.ranking):
        yield Problem(
            "ranking",
            "'natural' is ready-made: set natural_pays or natural_after_split to change it, "
            "or give your class another name",
        )
    if any(entry.name == NATURAL.name for entry in rules.bonuses):
        yield Problem("bonuses", "'natural' belongs in ranking: set natural_pays for its ratio")


def _unknown_terms(rules: TableRules) -> Iterator[Problem]:
    if not rules.terms:
        return
    known = [*RENAMABLE, *(each.name for each in rules.ranking + rules.bonuses)]
    known += [bet.name for bet in rules.side_bets]
    for word in rules.terms:
        if word not in known:
            way_out = suggestion(word, dict.fromkeys(known))
            yield Problem("terms", f"{quoted(word)} is no action or hand: {way_out}")


def _one_term_for_two_actions(rules: TableRules) -> Iterator[Problem]:
    if not rules.terms:
        return
    in_use = [str(action) for action in Action if action is not Action.ACCEPT]
    in_use += [ACCEPTING[TurnKind.FOLLOW]]
    in_use += [ACCEPTING[TurnKind.RAISE]] if rules.max_raise else []
    in_use += [ACCEPTING[TurnKind.BANK]] if rules.banker_compares_early else []
    in_use += [ACCEPTING[TurnKind.SWITCH]] if rules.switch_second_cards else []
    in_use += [ACCEPTING[TurnKind.REDRAW]] if rules.redraw_on else []
    words = Counter(rules.term(action).casefold() for action in in_use)
    for word in (word for word, actions in words.items() if actions > 1):
        yield Problem("terms", f"{quoted(word)} would name two actions: give each its own word")


def _classes_out_of_reach(rules: TableRules) -> Iterator[Problem]:
    if rules.custom_cards or not rules.ranks:
        return  # A deck that a game is building may not hold a class's cards yet.
    for field, classes in (("ranking", rules.ranking), ("bonuses", rules.bonuses)):
        for entry in classes:
            if cause := _missing_cards(rules, entry) or _total_out_of_reach(rules, entry):
                yield Problem(
                    field, f"no hand can be {quoted(entry.name)}: {cause}; change or remove it"
                )


def _lines_out_of_reach(rules: TableRules) -> Iterator[Problem]:
    @cache  # There can be thousands of lines, and they all ask about the same two or three cards.
    def totals_of(count: int) -> set[RunningTotal]:
        hands = combinations_with_replacement(set(rules.ranks), count)
        return {total_of(rules, hand) for hand in hands}

    for bet in rules.side_bets:
        if any("up_card" in group for group in groups_of(bet)) and rules.dealer_up_cards == 0:
            yield Problem(
                "side_bets", f"{quoted(bet.name)} needs an up card: set dealer_up_cards to 1"
            )
        for line, group, wanted in (
            conditions_in(bet) if rules.ranks and not rules.custom_cards else ()
        ):
            least, most = CARDS_LOOKED_AT[group]
            counts = [wanted.first] if wanted.first else range(least, (most or 0) + 1)
            totals = set().union(*map(totals_of, counts)) if most else None
            if cause := _missing_cards(rules, wanted) or _line_total_out_of_reach(
                rules, wanted, totals
            ):
                yield Problem(
                    "side_bets",
                    f"{quoted(line.name)} of {quoted(bet.name)} can never pay: {cause}; "
                    "change or remove it",
                )


def _unknown_custom_cards(rules: TableRules) -> Iterator[Problem]:
    lines = [wanted for bet in rules.side_bets for _, _, wanted in conditions_in(bet)]
    asking = {"ranking": rules.ranking, "bonuses": rules.bonuses, "side_bets": lines}
    known = [each.card for each in rules.custom_cards]
    for field, entries in asking.items():
        for card in (card for entry in entries for card in entry.contains or ()):
            if isinstance(card, Card) and card.label is not None and card not in known:
                yield Problem(field, unknown_custom_card(card, known).message)


def _missing_cards(rules: TableRules, conditions: Conditions) -> str | None:
    contained = (
        each.rank if isinstance(each, Card) else each for each in conditions.contains or ()
    )
    wanted = dict.fromkeys([*(conditions.ranks or ()), *contained])
    if lacking := [rank for rank in wanted if rank not in rules.ranks]:
        return f"the deck has no {listed(lacking)}"
    if conditions.suit in SUITS:
        # A rank's copies take the suits in turn, so a short rank lacks the later suits.
        copies = [rules.ranks.count(rank) for rank in conditions.ranks or set(rules.ranks)]
        if (min if conditions.ranks else max)(copies) <= SUITS.index(conditions.suit):
            return f"the deck has no such cards in {conditions.suit}"
    return None


def _total_out_of_reach(rules: TableRules, entry: HandClass) -> str | None:
    if entry.aces_low:
        return None
    if entry.ranks:
        total = total_of(rules, entry.ranks).total
        fits = total <= rules.target and entry.allows_total(total)
        return None if fits else f"its ranks make {_shown(rules, total)}"
    ranks = set(rules.ranks).intersection(entry.only_ranks or rules.ranks)
    # An ace is tried at every value that it can have, so a few hands too many get through.
    points = {rules.points[rank] for rank in ranks}
    points |= set(rules.ace_points.values()) if Rank.ACE in ranks else set()
    hands = possible_hands(frozenset(points), rules.target)
    if rules.two_aces_total and Rank.ACE in ranks:
        hands |= {(2, rules.two_aces_total)}
    target = _shown(rules, rules.target)
    if entry == NATURAL:
        return None if (2, rules.target) in hands else f"no two cards make {target}"
    counts = [entry.first] if entry.first else range(2, rules.target + 1)
    fitting = (count for count, total in hands if entry.allows_total(total))
    if any(count in counts and entry.allows_count(count) for count in fitting):
        return None
    return f"no hand of {target} or less has that number of cards and total"


def _line_total_out_of_reach(
    rules: TableRules, wanted: Conditions, totals: set[RunningTotal] | None
) -> str | None:
    """``totals`` are those that the cards can make, if there are at most three."""
    if not wanted.asks_for_a_total and not wanted.bust:
        return None
    if wanted.ranks:
        totals = {total_of(rules, wanted.ranks)}
    elif totals is None:
        highest = wanted.max_total if wanted.total is None else wanted.total
        if wanted.bust and highest is not None and highest <= rules.target:
            return f"{_shown(rules, highest)} is no bust"
        return None
    counted = (each.hard if wanted.aces_low else each.total for each in totals)
    if any(wanted.allows_total(t) and (t > rules.target or not wanted.bust) for t in counted):
        return None
    asked = "such a total" if wanted.asks_for_a_total else "a bust"
    return f"its cards cannot make {_shown(rules, wanted.total) if wanted.total else asked}"


CONTRADICTIONS: tuple[Callable[[TableRules], Iterator[Problem]], ...] = (
    _insurance_without_one_up_card,
    _hole_card_without_one_up_card,
    _back_bets_face_down,
    _early_surrender_face_down,
    *(partial(_above_target, field=field) for field in (*HIGH_TOTALS, "two_aces_total")),
    _banker_stops_too_soon,
    _hidden_draws,
    _switch_without_a_pair,
    _surrender_before_the_switch,
    _no_second_card_to_change,
    _too_few_boxes_for_a_bet,
    _free_double_of_any_size,
    _no_class_to_take_the_bank,
    _bonus_for_the_dealer,
    _side_bets_on_missing_cards,
    _push_without_bust,
    _card_above_target,
    _custom_card_above_target,
    _hand_that_never_busts,
    _shoe_too_small,
    crossed_limits,
    _limits_without_a_whole_chip,
    _repeated_names,
    _misused_natural,
    _unknown_terms,
    _one_term_for_two_actions,
    _unknown_custom_cards,
    _classes_out_of_reach,
    _lines_out_of_reach,
)
