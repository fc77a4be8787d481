"""What the rules let a hand do, whether or not its owner can afford it."""

from cardrules import Rank, TableRules
from cardrules.testing._referee.model import RefereedBox, RefereedHand
from cardrules.testing._referee.scoring import are_a_pair, is_bust_or_full, is_soft, total_of


def ends_by_itself(rules: TableRules, hand: RefereedHand) -> bool:
    cards = hand.cards
    if is_bust_or_full(rules, cards):
        return True
    if any(entry.ends_hand for entry in hand.classes(rules, rules.ranking)):
        return True
    if len(cards) > 1 and _is_a_limited_ace(rules, hand):
        return True
    if len(cards) < 2 or total_of(rules, cards) != rules.target or rules.auto_stand == "never":
        return False
    return rules.auto_stand == "any_21" or not is_soft(rules, cards)


def _is_a_limited_ace(rules: TableRules, hand: RefereedHand) -> bool:
    """Whether it began with an ace that gets one more card at most."""
    limited = rules.first_ace_gets_one_card and rules.cards_dealt == 1 and not hand.split
    return limited and hand.cards[0].rank is Rank.ACE


def may_redraw(rules: TableRules, hand: RefereedHand) -> bool:
    hard = len(hand.cards) == 2 and not is_soft(rules, hand.cards)
    return (
        hard and total_of(rules, hand.cards) in rules.redraw_on and not ends_by_itself(rules, hand)
    )


def may_hit(rules: TableRules, hand: RefereedHand) -> bool:
    return (
        (rules.hit_after_split or not hand.split)
        and (rules.hit_split_aces or not _is_split_ace(hand))
        and (rules.hit_after_double or not hand.doubles)
    )


def may_double(rules: TableRules, hand: RefereedHand) -> bool:
    count = len(hand.cards)
    return (
        hand.doubles < rules.max_doubles
        and count <= (rules.double_max_cards or count)
        and (rules.double_on is None or total_of(rules, hand.cards) in rules.double_on)
        and (rules.double_after_hit or not _has_hit(rules, hand))
        and (rules.double_after_split or not hand.split)
        and (rules.double_split_aces or not _is_split_ace(hand))
    )


def _has_hit(rules: TableRules, hand: RefereedHand) -> bool:
    """A changed hand is judged by its present cards, whatever it once drew."""
    without_a_hit = (2 if hand.split else rules.cards_dealt) + hand.doubles
    return len(hand.cards) > without_a_hit if hand.altered else hand.has_hit


def may_split(rules: TableRules, box: RefereedBox, hand: RefereedHand) -> bool:
    if len(hand.cards) != 2 or hand.doubles or len(box.hands) >= rules.max_hands:
        return False
    matching = are_a_pair(rules, *hand.cards)
    return matching and (rules.resplit_aces or not _is_split_ace(hand))


def may_surrender(rules: TableRules, hand: RefereedHand) -> bool:
    """Whether this hand may surrender, given that the dealer's card allows it."""
    if hand.doubles:
        return rules.surrender_after_double
    count = len(hand.cards)
    return count <= (rules.surrender_max_cards or count) and (
        rules.surrender_after_split or not hand.split
    )


def _is_split_ace(hand: RefereedHand) -> bool:
    return hand.split and hand.cards[0].rank is Rank.ACE
