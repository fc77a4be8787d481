"""English for numbers, cards and the conditions that hand classes and pay lines set."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from cardrules._rules.conditions import Conditions
from cardrules._rules.hand_class import HandClass
from cardrules._values.cards import RANKS, Rank
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.wording import counted, listed, points_in_words, printable


def numbers(ascending: Iterable[int], halves: bool = False) -> str:
    """The numbers, with consecutive ones as a range: "5 or 9 to 11"."""
    return listed(_runs(ascending, halves))


def _runs(ascending: Iterable[int], halves: bool = False) -> Iterator[str]:
    for _, pairs in groupby(enumerate(ascending), lambda pair: pair[1] - pair[0]):
        run = [points_in_words(number, halves) for _, number in pairs]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run


def ranks(ascending: Sequence[Rank], conjunction: str = "or") -> str:
    """Ranks in the order of a suit, in which only number cards make a run: "A, 2 to 9 or K"."""
    ace = [rank for rank in ascending if rank is Rank.ACE]
    courts = [rank for rank in ascending if rank in (Rank.JACK, Rank.QUEEN, Rank.KING)]
    pips = _runs(int(rank) for rank in ascending if rank.isdigit())
    return listed([*ace, *pips, *courts], conjunction)


def count_as(ascending: Sequence[Rank], value: str) -> str:
    return f"{ranks(ascending, 'and')} {'counts' if len(ascending) == 1 else 'count'} {value}"


def deck(cards: Sequence[Rank]) -> str:
    """What one deck holds: "48 cards, without the 10s"."""
    copies = Counter(cards)
    size = counted(len(cards), "card")
    if set(copies.values()) == {4} and len(copies) > len(RANKS) // 2:
        missing = [f"{rank}s" for rank in RANKS if rank not in copies]
        return f"{size}, without the {listed(missing, 'and')}" if missing else size
    return f"{size} ({', '.join(f'{rank} x{count}' for rank, count in copies.items())})"


def limits(least: Money, most: Money | None) -> str:
    if most is None:
        return f"{format_money(least)} or more"
    if most == least:
        return f"exactly {format_money(least)}"
    return f"{format_money(least)} to {format_money(most)}"


def up_to_cards(most: int | None, dealt: int) -> str:
    if most is None:
        return "any number of cards"
    return "the first two cards" if most == dealt else f"up to {most} cards"


def times(multiple: int, what: str) -> str:
    return {1: what, 2: f"twice {what}"}.get(multiple, f"{multiple} times {what}")


def conditions(wanted: Conditions, halves: bool, natural: str) -> str:
    """A phrase for each condition that is set. ``natural`` is the table's word for one."""
    text = ", ".join(_conditions(wanted, halves, natural))
    if not wanted.first:
        return text
    first = "first card" if wanted.first == 1 else f"first {wanted.first} cards"
    return f"{first}: {text or 'any'}"


def _conditions(wanted: Conditions, halves: bool, natural: str) -> Iterator[str]:
    # A hand class never holds a single card.
    fewest = 2 if isinstance(wanted, HandClass) and wanted.max_cards and not wanted.first else None
    if wanted.ranks:
        yield "-".join(wanted.ranks)
    elif count := _span(wanted.min_cards or fewest, wanted.max_cards):
        yield "one card" if wanted.max_cards == 1 else f"{count} cards"
    ends = (wanted.min_total, wanted.max_total) if wanted.total is None else (wanted.total,) * 2
    if total := _span(*ends, halves):
        yield f"a total of {total}" + (" with aces low" if wanted.aces_low else "")
    if wanted.suit:
        yield "one suit" if wanted.suit == "same" else f"all {wanted.suit}"
    if wanted.colour:
        yield f"all {wanted.colour}"
    if wanted.only_ranks:
        yield f"each {ranks(wanted.only_ranks)}"
    if wanted.contains:
        yield printable(f"including {listed(map(str, wanted.contains), 'and')}")
    for answer, yes, no in (
        (wanted.same_rank, "one rank", "mixed ranks"),
        (wanted.same_suit, "one suit", "mixed suits"),
        (wanted.same_colour, "one colour", "both colours"),
        (wanted.straight, "ranks in a row", "ranks not in a row"),
        (wanted.soft, "soft", "hard"),
        (wanted.bust, "bust", "not bust"),
        (wanted.natural, natural, f"no {natural}"),
    ):
        if answer is not None:
            yield yes if answer else no


def _span(least: int | None, most: int | None, halves: bool = False) -> str:
    if least is None:
        return "" if most is None else f"at most {points_in_words(most, halves)}"
    if most is None:
        return f"{points_in_words(least, halves)} or more"
    return numbers(range(least, most + 1), halves)


def payout(pays: Fraction) -> str:
    if pays < 0:
        return "loses the stake" if pays == -1 else f"loses {-pays} of the stake"
    return f"pays {format_ratio(pays)}" if pays else "is a push"
