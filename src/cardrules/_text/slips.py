"""Spellings that give valid rules, but most likely not the game that their writer meant.

They are refused in a typed file and in ``--set``, with a line to write for each meaning.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress

from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.scoring import total_of, two_cards_make_target
from cardrules._rules.table_rules import TableRules
from cardrules._text.families import MAIN, AnyRules
from cardrules._text.spellings import NO_NATURAL, as_list, known_word, read_value
from cardrules._text.toml_values import inline
from cardrules._values.cards import RANKS, SUITS
from cardrules._values.errors import BadValue, Problem
from cardrules._values.wording import counted

_TERMS_HEADING = r"""(?i)(?<![^\r\n\ufeff])[^\S\r\n]*+\[[\s"']*+terms[\s"']*+\]"""


def slips(given: Mapping[str, object], rules: AnyRules, base: AnyRules) -> Iterator[Problem]:
    """The slips in the values that were ``given`` to change ``base`` into ``rules``."""
    if known_word(given.get("double_on"), ["none", "null"]):
        yield Problem(
            "double_on",
            '"none" is ambiguous: for no doubling, write max_doubles = 0 in its place; '
            'to double on any total, write double_on = "any"',
        )
    if "ranks" in given and not isinstance(given["ranks"], Mapping) and is_one_suit(rules):
        copies = {str(rank): count for rank, count in Counter(rules.ranks).items()}
        in_four_suits = {rank: count * len(SUITS) for rank, count in copies.items()}
        yield Problem(
            "ranks",
            f"a rank that is listed once is one card, a spade: for four suits, write ranks = "
            f"{inline(in_four_suits)}; for a deck of {counted(len(rules.ranks), 'card')}, "
            f"write ranks = {inline(copies)}",
        )
    if isinstance(rules, TableRules) and isinstance(base, TableRules):
        yield from _lost_natural(as_list(given.get("ranking", [])), rules, base)
    elif isinstance(base, BaccaratRules):
        yield from _lost_rows(given.get("banker_draws_against"), base)


def _lost_rows(rows: object, base: BaccaratRules) -> Iterator[Problem]:
    totals = {int(total) for total in rows} if isinstance(rows, Mapping) else set()
    lost = {str(n): [*row] for n, row in base.banker_draws_against.items() if n not in totals}
    if totals and lost:
        yield Problem(
            "banker_draws_against",
            f"this table replaces one with more rows: to keep them, add {inline(lost)[2:-2]}; "
            f"for a total that never draws, write its row like {min(lost)} = []",
        )


def _lost_natural(entries: list[object], rules: TableRules, base: TableRules) -> Iterator[Problem]:
    is_meant = any(known_word(entry, [NO_NATURAL]) for entry in entries)
    if entries and not is_meant and drops_natural(rules, base):
        # The entries are repeated in the advice only where they are plain names.
        names = all(isinstance(entry, str) for entry in entries)
        keep, drop = (
            f"write ranking = {inline([first, *entries])}" if names else f'put "{first}" first'
            for first in (NATURAL.name, NO_NATURAL)
        )
        yield Problem(
            "ranking",
            f"this list replaces the one that had the natural: to keep naturals, {keep}; "
            f"for a game without them, {drop}",
        )


def is_one_suit(rules: AnyRules) -> bool:
    """Whether the deck reads as a list of one suit, like "A 2 3 4 5 6 7 8 9 10 10 10 10"."""
    single = [*Counter(rules.ranks).values()].count(1)
    return single > 0 and (single == len(rules.ranks) or single > len(RANKS) // 2)


def drops_natural(rules: TableRules, base: TableRules) -> bool:
    """Whether the ranking leaves out the base's natural, with no class that takes its place."""
    if not rules.ranking or NATURAL in rules.ranking or NATURAL not in base.ranking:
        return False
    # In a game with its own points, such as Seventeen and four, a class for any 21 does.
    has_own_points = (rules.target, rules.points) != (base.target, base.points)
    for each in rules.ranking:
        total = total_of(rules, each.ranks).total if each.ranks else each.total
        most_cards = len(each.ranks or ()) or each.max_cards
        replaces_it = most_cards == 2 or (has_own_points and not each.ranks)
        if (
            replaces_it
            and total == rules.target
            and each.allows_count(2)
            and each.allows_total(total)
        ):
            return False
    return two_cards_make_target(rules)


def rules_below_terms(text: str, rules: TableRules) -> Iterator[Problem]:
    """Lines such as ``surrender = "none"`` below ``[terms]``, which are both a rule and a term."""
    if not re.search(_TERMS_HEADING, text):
        return
    for word, term in rules.terms.items():
        with suppress(BadValue, KeyError):
            read_value(MAIN.keys[word].kind, term)
            yield Problem(
                f"terms.{word}",
                f"below [terms] this only renames {word}: to set the rule, move {word} = "
                f"{inline(term)} above [terms]; to rename it, replace the [terms] section with "
                f"terms = {inline(dict(rules.terms))}",
            )
