"""Baccarat's rules as text: rules files, a description for players, and the pay table."""

import os
from collections import defaultdict
from collections.abc import Iterator

from cardrules._rules.baccarat.pay_table import ALL, TIE, CoupLine, PayTable
from cardrules._rules.baccarat.rules import BaccaratRules, require_baccarat
from cardrules._text import phrases
from cardrules._text.description import laid_out, named, rounding, shoe
from cardrules._text.families import BACCARAT
from cardrules._text.files import read_file, read_text
from cardrules._text.paytable import PayRow, rows_of_lines
from cardrules._text.toml_writer import annotated_toml, brief_toml
from cardrules._values.cards import RANKS, Rank
from cardrules._values.language import LanguageLike, language_of
from cardrules._values.wording import counted


def load_rules(path: str | os.PathLike[str]) -> BaccaratRules:
    """Read a TOML or JSON rules file that has a line such as ``extends = "punto_banco"``.

    Raises one ``InvalidRules`` that names the file and all of its problems.
    """
    return require_baccarat(read_file(path, BACCARAT))


def parse_rules(text: str | bytes) -> BaccaratRules:
    """Read the text of such a rules file, or its bytes."""
    return require_baccarat(read_text(text, BACCARAT))


def format_rules(rules: BaccaratRules, *, brief: bool = False) -> str:
    """The rules as a TOML file to edit: every field, under a comment that explains it.

    With ``brief``, only the fields that differ from ``PUNTO_BANCO``, and no comments.
    """
    return (brief_toml if brief else annotated_toml)(require_baccarat(rules))


def paytable(rules: BaccaratRules, language: LanguageLike = "en") -> tuple[PayRow, ...]:
    """Rows of ``(hand, ratio)`` for every wager, like ``("banker: a banker win", "19:20")``."""
    catalogue = language_of(language)
    return tuple(
        row
        for name, wager in require_baccarat(rules).pay_tables.items()
        for row in rows_of_lines(rules.term(name, catalogue), wager.lines, catalogue)
    )


def describe(rules: BaccaratRules) -> str:
    """The rules as plain text for players, at most 78 columns wide."""
    sections = [("The cards", _cards(require_baccarat(rules))), ("The coup", _coup(rules))]
    sections += [("Bets", _bets(rules))]
    sections += [(f"Wager: {each.name}", _wager(rules, each)) for each in rules.wagers]
    sections += [(f"Side bet: {each.name}", _wager(rules, each)) for each in rules.side_bets]
    return laid_out(rules.name, sections)


def _cards(rules: BaccaratRules) -> Iterator[str]:
    yield from shoe(rules, phrases.deck(rules.ranks), "coup")
    if rules.decks and rules.burn_by_first_card:
        yield (
            "After a shuffle one card is turned up, and as many more are burnt as its face says, "
            "with ten for a court card."
        )
    by_points: dict[str, list[Rank]] = defaultdict(list)
    for rank in filter(rules.ranks.__contains__, RANKS):
        points = str(rules.points[rank])
        by_points["face value" if points == rank else points].append(rank)
    yield "; ".join(phrases.count_as(ranks, value) for value, ranks in by_points.items()) + "."
    if rules.totals_wrap_at:
        yield f"A total starts again from 0 at {rules.totals_wrap_at}."


def _coup(rules: BaccaratRules) -> Iterator[str]:
    first, second = (f"the {hand}" for hand in rules.hands)
    yield f"{first} and then {second} are each dealt {counted(rules.cards_dealt, 'card')}, in turn."
    if rules.naturals:
        yield f"A hand that is dealt {phrases.numbers(rules.naturals)} is a natural: nobody draws."
    if rules.player_draws_on:
        yield f"{first} draws one card on {phrases.numbers(rules.player_draws_on)}."
    if rules.banker_draws_on:
        yield f"If {first} stood, {second} draws one on {phrases.numbers(rules.banker_draws_on)}."
    rows: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for total, against in rules.banker_draws_against.items() if rules.player_draws_on else ():
        rows[against].append(total)
    for against, totals in rows.items():
        is_any = {rules.points[rank] for rank in rules.ranks} <= set(against)
        card = "any card" if is_any else f"a card that counts {phrases.numbers(against)}"
        yield f"On {phrases.numbers(totals)}, {second} draws if {first} drew {card}."
    yield "The higher total wins, and equal totals tie."


def _bets(rules: BaccaratRules) -> Iterator[str]:
    yield f"Bet {phrases.limits(rules.min_bet, rules.max_bet)} on a wager."
    yield from rounding(rules.chip)
    yield "A wager is paid its best line, and loses if none matches."


def _wager(rules: BaccaratRules, wager: PayTable) -> Iterator[str]:
    if (limits := rules.limits_of(wager)) != (rules.min_bet, rules.max_bet):
        yield f"Bet {phrases.limits(*limits)}."
    for line in wager.lines:
        clauses = [*_result(line)]
        for group, wanted in (wager.looks_at, line), *((it.looks_at, it) for it in line.also):
            if cards := phrases.conditions(wanted, halves=False, natural="natural"):
                clauses.append(f"{'both hands' if group == ALL else f'the {group}'}: {cards}")
        yield f"{named(line.name, '; '.join(clauses))} {phrases.payout(line.pays)}."


def _result(line: CoupLine) -> Iterator[str]:
    if line.winner == TIE:
        yield "a tie"
    elif line.winner or line.wins_by:
        margin = f" by {phrases.numbers(line.wins_by)}" if line.wins_by else ""
        yield f"a {line.winner or 'hand'}{' win' if line.winner else ' wins'}{margin}"
