"""What a side bet pays."""

from collections.abc import Sequence

from cardrules._judging.verdicts import Verdict, loss, win
from cardrules._rules.card_pattern import Pattern, fits_count_and_total, is_straight
from cardrules._rules.scoring import total_of
from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Card
from cardrules._values.outcome import Reason


def needs_dealer_hand(bet: SideBet) -> bool:
    """Whether the bet looks at the dealer's last hand, and at none of the box's cards."""
    return bet.looks_at == "dealer_hand"


def side_verdict(
    rules: TableRules,
    bet: SideBet,
    first_two: Sequence[Card],
    dealer_cards: Sequence[Card],
    dealer_natural: bool,
) -> Verdict:
    """The verdict. Of ``dealer_cards`` only the first counts, unless ``needs_dealer_hand``."""
    match bet.looks_at:
        case "first_two":
            groups = [[*first_two]]
        case "first_two_and_up_card":
            groups = [[*first_two, dealer_cards[0]]]
        case "each_with_up_card":
            groups = [[card, dealer_cards[0]] for card in first_two]
        case "dealer_hand":
            groups = [[*dealer_cards]]
    best = (best_line(rules, bet, cards, dealer_natural) for cards in groups)
    if lines := tuple(line for line in best if line):
        return win(sum(line.pays for line in lines), Reason.PAY_LINE)._replace(pay_lines=lines)
    return loss(Reason.NO_PAY_LINE)


def early_side_verdict(
    rules: TableRules,
    bet: SideBet,
    first_two: Sequence[Card],
    dealer_cards: Sequence[Card],
    natural_possible: bool,
) -> Verdict | None:
    """The verdict before the dealer has finished, if it is certain."""
    if needs_dealer_hand(bet):
        return None
    verdict = side_verdict(rules, bet, first_two, dealer_cards, False)
    if natural_possible and verdict != side_verdict(rules, bet, first_two, dealer_cards, True):
        return None
    return verdict


def best_line(
    rules: TableRules, bet: SideBet, cards: Sequence[Card], dealer_natural: bool
) -> PayLine | None:
    total = total_of(rules, cards).total
    matching = (
        line
        for line in bet.lines
        if fits_count_and_total(line, len(cards), total)
        and (total > rules.target or not line.bust)
        and (dealer_natural or not line.dealer_natural)
        and _has_shape(line, cards)
    )
    return max(matching, key=lambda line: line.pays, default=None)


def looks_at_faces(line: PayLine) -> bool:
    """Whether the line asks more of the cards than their number and total."""
    return bool(line.ranks or line.suit or line.same_rank or line.same_colour or line.straight)


def _has_shape(line: PayLine, cards: Sequence[Card]) -> bool:
    pattern: Pattern | None = Pattern(line.ranks, line.suit)
    for card in cards:
        pattern = pattern and pattern.after(card)
    return (
        pattern is not None
        and pattern.complete
        and (not line.same_rank or len({card.rank for card in cards}) == 1)
        and (not line.same_colour or len({card.suit.is_red for card in cards}) == 1)
        and (not line.straight or is_straight([card.rank for card in cards]))
    )
