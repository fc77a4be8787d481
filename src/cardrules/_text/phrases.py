"""English for numbers, cards and the conditions that hand classes and pay lines set."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cardrules._rules.conditions import Conditions
from cardrules._rules.side_bet import PayLine
from cardrules._values.cards import RANKS, Rank
from cardrules._values.money import Money, format_money
from cardrules._values.wording import counted, listed, points_in_words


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


def hand(conditions: Conditions, halves: bool) -> list[str]:
    """One phrase for each condition that is set."""
    least, most = conditions.min_cards, conditions.max_cards
    phrases = []
    if conditions.ranks:
        phrases.append("-".join(conditions.ranks))
    elif most:
        phrases.append(f"{numbers(range(least or 2, most + 1))} cards")
    elif least:
        phrases.append(f"{least} or more cards")
    if conditions.total:
        phrases.append(f"a total of {points_in_words(conditions.total, halves)}")
    if conditions.suit:
        phrases.append("one suit" if conditions.suit == "same" else f"all {conditions.suit}")
    return phrases


def pay_line(line: PayLine, halves: bool) -> str:
    flags = {
        "one rank": line.same_rank,
        "one colour": line.same_colour,
        "ranks in a row": line.straight,
        "bust": line.bust,
    }
    return ", ".join(hand(line, halves) + [phrase for phrase, is_set in flags.items() if is_set])
