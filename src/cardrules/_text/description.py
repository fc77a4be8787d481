"""Describes a game to its players, in the table's own terms.

Each section yields its sentences, and leaves out any rule that has no effect in this game.
"""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from cardrules._rules.conditions import Conditions
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.hand_class import NATURAL, HandClass, top_class
from cardrules._rules.scoring import cards_in_a_deck, total_in_words
from cardrules._rules.side_bet import SideBet, groups_of
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text import phrases
from cardrules._text.families import AnyRules
from cardrules._text.paytable import paying_bonuses, sells_insurance
from cardrules._values.action import Action
from cardrules._values.cards import RANKS, Card, Rank
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.wording import capitalised, counted, listed, printable

WIDTH = 78

_TIES = {"push": "is a push", "dealer": "goes to the dealer", "player": "goes to the player"}
_LOOKS_AT = {
    "first_two": "your first two cards",
    "first_two_and_up_card": "your first two cards and the dealer's up card",
    "each_with_up_card": "each of your first two cards with the dealer's up card; the pays add",
    "dealer_hand": "the dealer's last hand",
    "first_three": "your first three cards",
    "final_hand": "your finished hand",
    "up_card": "the dealer's up card",
}


def describe(rules: TableRules) -> str:
    """The rules as plain text for players, in the table's own terms and at most 78 columns wide."""
    sections = [(title, section(require_rules(rules))) for title, section in _SECTIONS]
    sections += [(f"Side bet: {rules.term(b.name)}", _side_bet(rules, b)) for b in rules.side_bets]
    return laid_out(rules.name, sections)


def laid_out(name: str, sections: Iterable[tuple[str, Iterable[str]]]) -> str:
    """A game's name, and then each section's title above its sentences."""
    blocks = [textwrap.fill(name, WIDTH)]
    for title, sentences in sections:
        if bullets := [_bullet(sentence) for sentence in sentences]:
            blocks.append("\n".join([textwrap.fill(title, WIDTH), *bullets]))
    return "\n\n".join(blocks)


def _bullet(sentence: str) -> str:
    return textwrap.fill(
        capitalised(sentence),
        WIDTH,
        initial_indent="- ",
        subsequent_indent="  ",
        break_on_hyphens=False,
    )


def shoe(rules: AnyRules, deck: str, deal: str, burnt: str = "") -> Iterator[str]:
    decks = "An endless supply of decks" if rules.decks is None else counted(rules.decks, "deck")
    yield f"{decks} of {deck}."
    if rules.decks is not None:
        share = rules.penetration
        dealt = f"{share * 100}%" if 100 % share.denominator == 0 else str(share)
        when = (
            f"between {deal}s, once {dealt} of them are dealt" if share else f"before every {deal}"
        )
        yield f"The cards are shuffled {when}{burnt}."


def _cards(rules: TableRules) -> Iterator[str]:
    burnt = f", and {counted(rules.burn_cards, 'card')} burnt" if rules.burn_cards else ""
    yield from shoe(rules, _deck(rules), "round", burnt)
    if values := "; ".join(_card_values(rules)):
        yield f"{values}."
    if Rank.ACE in _plain_ranks(rules):
        yield from _aces(rules)
    yield from (_custom_card(rules, each) for each in rules.custom_cards)
    yield f"Beat the dealer without going over {_target(rules)}. A hand that goes over loses."
    if rules.max_hand_cards:
        yield f"A hand of {rules.max_hand_cards} cards takes no more, nor does the dealer's."
    if rules.cards_dealt == 1:
        yield f"You are dealt one card{', face down' if rules.face_down else ''}."
    elif rules.face_down:
        yield "Your first two cards are dealt face down."
    hides_doubles = rules.face_down_draws == "doubles" and _may_double(rules)
    if rules.face_down_draws == "all":
        yield "The cards that you draw lie face down too."
    elif hides_doubles:
        yield f"When you {rules.term(Action.DOUBLE)}, that card lies face down too."
    if rules.face_down or rules.face_down_draws == "all" or hides_doubles:
        yield _turning_over(rules)


def _turning_over(rules: TableRules) -> str:
    actions = [Action.SPLIT] * (rules.max_hands > 1)
    actions += [Action.DOUBLE] * (_may_double(rules) and rules.face_down_draws == "none")
    actions += [Action.SURRENDER] * (rules.surrender != "none")
    words = [*map(rules.term, actions), *[rules.term("redraw")] * bool(rules.redraw_on)]
    return (
        f"Face-down cards are turned over when {f'you {listed(words)}, when ' if words else ''}"
        "your hand busts or ends by itself, or else when it is compared with the dealer's."
    )


def _deck(rules: TableRules) -> str:
    parts = [phrases.deck(rules.ranks)] if rules.ranks else []
    if special := cards_in_a_deck(rules) - len(rules.ranks):
        parts.append(counted(special, "special card"))
    return ", plus ".join(parts)


def _plain_ranks(rules: TableRules) -> list[Rank]:
    """The ranks of the cards that count as their faces."""
    faces = {each.card.rank for each in rules.custom_cards if each.points is None}
    return [rank for rank in RANKS if rank in faces or rank in rules.ranks]


def _custom_card(rules: TableRules, custom: CustomCard) -> str:
    card = custom.card
    counts = phrases.numbers(custom.points or (), rules.half_points) or f"like any {card.rank}"
    held = f"{custom.copies} in each deck" if custom.copies else "not shuffled in"
    face = Card(card.rank, card.suit)
    return printable(f'The card "{card.label}" ({face}, {held}) counts {counts}.')


def _target(rules: TableRules) -> str:
    return total_in_words(rules, rules.target)


def _points(rules: TableRules, values: tuple[int, ...]) -> str:
    return listed(total_in_words(rules, value) for value in values)


def _aces(rules: TableRules) -> Iterator[str]:
    values = []
    for least, beyond in zip_longest(rules.ace_points, list(rules.ace_points)[1:]):
        cards = phrases.numbers(range(least, beyond)) if beyond else f"{least} or more"
        values.append(f"{_points(rules, rules.ace_points[least])} in a hand of {cards} cards")
    if values:
        yield f"An ace counts {'; '.join(values)}."
    if rules.two_aces_total:
        yield f"A hand of just two aces counts {total_in_words(rules, rules.two_aces_total)}."


def _card_values(rules: TableRules) -> Iterator[str]:
    by_points: dict[tuple[int, ...] | None, list[Rank]] = defaultdict(list)
    plain = _plain_ranks(rules)
    for rank in plain:
        if rank is Rank.ACE and rules.cards_dealt in rules.ace_points and len(plain) > 1:
            continue  # No hand is short enough for its points to apply.
        at_face_value = _points(rules, rules.points[rank]) == rank
        by_points[None if at_face_value else rules.points[rank]].append(rank)
    for points, ranks in by_points.items():
        yield phrases.count_as(ranks, _points(rules, points) if points else "face value")


def _dealer(rules: TableRules) -> Iterator[str]:
    total, natural = total_in_words(rules, rules.dealer_stands_on), rules.term(NATURAL)
    who = "When the house banks, it" if rules.banker_chooses else "The dealer"
    hit, stand = rules.term(Action.HIT), rules.term(Action.STAND)
    if rules.dealer_hits_soft_17:
        yield f"{who} must {hit} on soft {total}, and otherwise {stand} on {total} or more."
    else:
        may_be_soft = rules.cards_dealt == 2 or _has_soft_hands(rules)
        soft = f", soft {total} included" if may_be_soft else ""
        yield f"{who} must {stand} on {total} or more{soft}."
    if rules.hole_card == "none" and rules.cards_dealt == 1:
        face = "up" if rules.dealer_up_cards else "down"
        yield f"The dealer has one card, face {face}, until the players have played."
    elif rules.hole_card == "none":
        yield "The dealer shows one card, and takes the second after the players have played."
    else:
        lie = ("both lie face down", "lie one up and one down", "both lie face up")
        yield f"The dealer's cards {lie[rules.dealer_up_cards]}."
    if NATURAL in rules.ranking and rules.dealer_up_cards < 2:
        if rules.hole_card == "peek":
            aces = ", two aces included" if rules.two_aces_total == rules.target else ""
            yield f"The dealer checks for {natural} before play{aces}."
        elif rules.hole_card == "peek_ace":
            yield f"The dealer checks for {natural} before play only when showing an ace."
        elif rules.hole_card == "no_peek":
            yield f"The dealer does not check for {natural} before play."
        if rules.hole_card != "peek":
            takes_all = rules.dealer_natural_takes == "all"
            taken = "every stake, added ones too" if takes_all else "only your opening bet"
            yield f"A dealer's {natural} takes {taken}."
    if rules.dealer_pushes_on:
        bust = total_in_words(rules, rules.dealer_pushes_on)
        yield f"A dealer's {bust} pushes every plain total still in play."


def _has_soft_hands(rules: TableRules) -> bool:
    values = [rules.points[rank] for rank in _plain_ranks(rules)]
    values += [each.points for each in rules.custom_cards if each.points]
    return any(len(each) > 1 for each in (*values, *rules.ace_points.values()))


def _banker(rules: TableRules) -> Iterator[str]:
    if rules.banker_chooses:
        hit, stand = rules.term(Action.HIT), rules.term(Action.STAND)
        least = _from_total(rules, rules.banker_min_stand_total)
        yield f"A player who holds the bank is the dealer, and may {hit}, or {stand} {least}."
        if rules.banker_stops_on:
            stop = total_in_words(rules, rules.banker_stops_on)
            yield f"The banker must {stand} on {stop} or more."
        if rules.banker_compares_early:
            yield (
                f"A banker who could {stand} may {rules.term('compare')} instead: settle one box "
                "against the bank's present hand, and play on against the rest."
            )
    if rules.bank_passes == "in_turn":
        yield "After each round the banker passes the bank to the next player."
    elif rules.bank_passes == "to_top_class" and (taker := top_class(rules.ranking)):
        top = rules.term(taker)
        unsplit = ", without splitting" if rules.max_hands > 1 else ""
        yield f"The banker passes the bank to the first player whose {top} wins{unsplit}."


def _from_total(rules: TableRules, least: int) -> str:
    return f"only on {total_in_words(rules, least)} or more" if least else "on any total"


def _play(rules: TableRules) -> Iterator[str]:
    hit, stand = rules.term(Action.HIT), rules.term(Action.STAND)
    if rules.max_raise:
        most = phrases.times(rules.max_raise, "your opening bet")
        yield f"After seeing your first card you may {rules.term('raise')}: add up to {most}."
    yield from _new_cards(rules)
    yield f"You may {hit} to take a card, or {stand} {_from_total(rules, rules.min_stand_total)}."
    if rules.first_ace_gets_one_card and rules.cards_dealt == 1:
        yield "If your first card is an ace, you may take only one more."
    if rules.auto_stand != "never":
        hard = "hard " if rules.auto_stand == "hard_21" else ""
        yield f"A hand ends by itself on {hard}{_target(rules)}."
    for option in (_doubling, _splitting, _surrender, _insurance):
        if sentences := [capitalised(sentence) for sentence in option(rules)]:
            yield " ".join(sentences)


def _new_cards(rules: TableRules) -> Iterator[str]:
    if rules.switch_second_cards:
        switch = rules.term("switch")
        yield f"Before you play your two boxes you may {switch}: exchange their second cards."
    if rules.redraw_on:
        totals = phrases.numbers(rules.redraw_on, rules.half_points)
        yield (
            f"If your first two cards are a hard {totals}, you may {rules.term('redraw')}, once: "
            "discard both and take two more."
        )


def _may_double(rules: TableRules) -> bool:
    return rules.max_doubles > 0 and rules.double_on != ()


def _doubling(rules: TableRules) -> Iterator[str]:
    double = rules.term(Action.DOUBLE)
    if not _may_double(rules):
        yield f"You may not {double}."
        return
    cards = phrases.up_to_cards(rules.double_max_cards, rules.cards_dealt)
    allowed = phrases.numbers(rules.double_on or (), rules.half_points)
    totals = f", with a total of {allowed}" if allowed else ""
    only = "" if rules.hit_after_double else " only"
    yield f"{double} on {cards}{totals}: add {_added_by_doubling(rules)} and take one card{only}."
    if rules.max_doubles > 1 and rules.double_max_cards != rules.cards_dealt:
        yield f"You may {double} up to {rules.max_doubles} times on a hand."
        if rules.max_double_bets:
            yield "You may never add more than you did the time before."
    elif rules.hit_after_double and rules.double_max_cards != rules.cards_dealt:
        yield f"You may {double} only once on a hand."
    if rules.hit_after_double:
        yield f"You may still {rules.term(Action.HIT)} afterwards."
    if not rules.double_after_hit and rules.double_max_cards != rules.cards_dealt:
        yield f"You may not {double} after you {rules.term(Action.HIT)}."
    if free := [t for t in rules.free_double_on if t in (rules.double_on or [t])]:
        yield f"It is free on a two-card hard {phrases.numbers(free, rules.half_points)}."


def _added_by_doubling(rules: TableRules) -> str:
    if rules.max_double_bets is None:
        return "any amount up to your stake" if rules.double_for_less else "your stake again"
    most = phrases.times(rules.max_double_bets, "your bet")
    if rules.double_for_less:
        return f"any amount up to {most}"
    return f"from your bet up to {most}" if rules.max_double_bets > 1 else "your bet again"


def _splitting(rules: TableRules) -> Iterator[str]:
    split = rules.term(Action.SPLIT)
    if rules.max_hands == 1:
        yield f"You may not {split}."
        return
    times = "once" if rules.max_hands == 2 else f"up to {rules.max_hands} hands"
    yield f"{split} two cards of the same {rules.split_on}, {times}."
    if rules.free_split_on:
        yield f"It is free on pairs of {phrases.ranks(rules.free_split_on)}."
    hands = {Action.HIT: rules.hit_after_split}
    aces = {Action.HIT: rules.hit_after_split and rules.hit_split_aces}
    if _may_double(rules):
        hands[Action.DOUBLE] = rules.double_after_split
        aces[Action.DOUBLE] = rules.double_after_split and rules.double_split_aces
    yield f"The new hands {_may(rules, hands)}."
    if Rank.ACE in (*rules.ranks, *(each.card.rank for each in rules.custom_cards)):
        if aces != hands:
            yield f"Aces {_may(rules, aces)}."
        if rules.max_hands > 2:
            yield f"Aces may {'' if rules.resplit_aces else 'not '}{split} again."


def _may(rules: TableRules, allowed: dict[Action, bool]) -> str:
    yes = [rules.term(action) for action in allowed if allowed[action]]
    no = [rules.term(action) for action in allowed if not allowed[action]]
    if not yes:
        return "get one card each"
    return f"may {listed(yes, 'and')}" + (f" but not {listed(no)}" if no else "")


def _surrender(rules: TableRules) -> Iterator[str]:
    if rules.surrender == "none":
        return
    surrender = rules.term(Action.SURRENDER)
    cards = phrases.up_to_cards(rules.surrender_max_cards, rules.cards_dealt)
    yield f"{surrender} on {cards} to get half your stake back."
    if rules.max_hands > 1:
        may = "may also" if rules.surrender_after_split else "may not"
        yield f"You {may} {surrender} after you {rules.term(Action.SPLIT)}."
    if _may_double(rules) and rules.surrender_after_double:
        yield f"After you {rules.term(Action.DOUBLE)}, you may {surrender} half the whole stake."
    if rules.dealer_up_cards and not rules.surrender_against_ace:
        yield f"You may not {surrender} when the dealer shows an ace."
    if NATURAL in rules.ranking and rules.dealer_up_cards < 2:
        taken = "only half" if rules.surrender == "early" else "it all"
        yield f"A dealer's {rules.term(NATURAL)} still takes {taken}."


def _insurance(rules: TableRules) -> Iterator[str]:
    if sells_insurance(rules):
        yield f"{rules.term(Action.INSURE)} for up to half your bet when the dealer shows an ace."
        pays = format_ratio(rules.insurance_pays)
        yield f"Insurance pays {pays} if the dealer has {rules.term(NATURAL)}."


def _winning(rules: TableRules) -> Iterator[str]:
    for hand_class in rules.ranking:
        yield _ranked_class(rules, hand_class)
    if rules.ranking:
        order = ", then ".join(map(rules.term, rules.ranking))
        yield f"Hands rank {order}, then the higher total."
    win = "Any other win" if rules.ranking else "The higher total wins, and"
    yield f"{win} pays {format_ratio(rules.win_pays)}."
    tie = f"A tie {_TIES[rules.ties]}"
    if NATURAL in rules.ranking and rules.natural_ties and rules.natural_ties != rules.ties:
        natural = rules.term(NATURAL)
        tie += f", but {natural} against {natural} {_TIES[rules.natural_ties]}"
    yield f"{tie}."


def _bonuses(rules: TableRules) -> Iterator[str]:
    bonuses = paying_bonuses(rules)
    provisos = {_exceptions(rules, bonus) for bonus in bonuses}
    shared = provisos.pop() if len(provisos) == 1 else ""
    if bonuses:
        yield f"A winning hand is paid its best bonus if that is more{shared}."
    for bonus in bonuses:
        yield f"{_class_and_pay(rules, bonus)}{'' if shared else _exceptions(rules, bonus)}."


def _ranked_class(rules: TableRules, hand_class: HandClass) -> str:
    multiple = rules.collected_by(hand_class)
    stakes = phrases.times(multiple, "your stake")
    ends = " It ends the hand." if hand_class.ends_hand else ""
    if hand_class.dealer_only:
        return f"{_class(rules, hand_class)} takes {stakes}.{ends} Only the dealer can make it."
    text = f"{_class_and_pay(rules, hand_class)}{_exceptions(rules, hand_class)}."
    collects = f" Losing to the dealer's costs {stakes}." if multiple > 1 else ""
    if hand_class == NATURAL:
        return f"{text}{collects}"
    holder = "The dealer can make it too" if hand_class.dealer_too else "Only a player can make it"
    return f"{text}{ends} {holder}.{collects}"


def _class_and_pay(rules: TableRules, hand_class: HandClass) -> str:
    return f"{_class(rules, hand_class)} pays {format_ratio(rules.pay_for(hand_class))}"


def _class(rules: TableRules, hand_class: HandClass) -> str:
    if hand_class == NATURAL:
        return named(rules.term(hand_class), f"{_target(rules)} in two cards")
    return named(rules.term(hand_class), _conditions(rules, hand_class) or "any hand")


def _conditions(rules: TableRules, wanted: Conditions) -> str:
    return phrases.conditions(wanted, rules.half_points, rules.term(NATURAL))


def named(name: str, cards: str) -> str:
    return name if cards in (name, "") else f"{name} ({cards})"


def _exceptions(rules: TableRules, hand_class: HandClass) -> str:
    barred = []
    after_split = rules.natural_after_split if hand_class == NATURAL else hand_class.after_split
    if rules.max_hands > 1 and not after_split:
        barred.append(rules.term(Action.SPLIT))
    if _may_double(rules) and not hand_class.after_double:
        barred.append(rules.term(Action.DOUBLE))
    if hand_class == NATURAL:
        barred += [rules.term("switch")] if rules.switch_second_cards else []
        barred += [rules.term("redraw")] if rules.redraw_on else []
    return f", but not after you {listed(barred)}" if barred else ""


def _bets(rules: TableRules) -> Iterator[str]:
    yield f"Bet {phrases.limits(rules.min_bet, rules.max_bet)} on a box."
    if rules.boxes_per_bet > 1:
        yield f"One bet opens {rules.boxes_per_bet} boxes, and you stake the same on each."
    yield from rounding(rules.chip)
    boxes = f"The table has {counted(rules.max_boxes, 'box', 'boxes')}"
    most = rules.max_boxes_per_player // rules.boxes_per_bet * rules.boxes_per_bet
    yield f"{boxes}, and one player may play {most}." if most < rules.max_boxes else f"{boxes}."
    if rules.max_back_bets:
        yield f"Up to {counted(rules.max_back_bets, 'other player')} may bet behind a box."


def rounding(chip: Money | None) -> Iterator[str]:
    if chip is not None:
        yield f"Stakes are multiples of {format_money(chip)}, and payouts round down to one."


def _side_bet(rules: TableRules, bet: SideBet) -> Iterator[str]:
    yield f"Bet {phrases.limits(bet.min_bet, bet.max_bet)} on {_LOOKS_AT[bet.looks_at]}."
    for line in bet.lines:
        cards = [_conditions(rules, line)]
        cards += [
            f"{_LOOKS_AT[each.looks_at]}: {_conditions(rules, each) or 'any'}" for each in line.also
        ]
        has = "has" if line.dealer_natural else "has no"
        proviso = (
            "" if line.dealer_natural is None else f" if the dealer {has} {rules.term(NATURAL)}"
        )
        name = named(line.name, "; ".join(filter(None, cards)))
        yield f"{name} {phrases.payout(line.pays)}{proviso}."
    if "first_three" in groups_of(bet):
        split = f" If you {rules.term(Action.SPLIT)}, the next card is the third."
        yield "Without a third card, the first two count." + (split if rules.max_hands > 1 else "")
    if "final_hand" in groups_of(bet) and rules.max_hands > 1:
        yield f"If you {rules.term(Action.SPLIT)}, only the first hand counts."
    if len(bet.lines) > 1:
        yield "Only the best line is paid."


_SECTIONS: tuple[tuple[str, Callable[[TableRules], Iterator[str]]], ...] = (
    ("The cards", _cards),
    ("The dealer", _dealer),
    ("A player as banker", _banker),
    ("Your play", _play),
    ("Winning", _winning),
    ("Bonuses", _bonuses),
    ("Bets", _bets),
)
