"""Finding a round in which a given prize is paid, since luck alone misses the rare ones.

The search proposes cards for one box and the dealer. The referee plays each proposal out, and the
first that is paid the prize is taken.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from cardrules import (
    Action,
    Bet,
    Card,
    HandClass,
    Money,
    PayLine,
    Rank,
    SideBet,
    Table,
    TableRules,
    TurnKind,
    deal,
    default_action,
    legal_actions,
    new_table,
    play,
    stack,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._generate.choosing import Choose
from cardrules.testing._generate.game import Game
from cardrules.testing._generate.hand_search import Drawn, Pattern, Stock, hands
from cardrules.testing._invariants.transition import is_stacked
from cardrules.testing._referee.allowed import may_redraw
from cardrules.testing._referee.cover import most_collected
from cardrules.testing._referee.layout import (
    FREE_ACTIONS,
    RefereedHand,
    RefereedStake,
    in_chips,
    smallest_bet,
)
from cardrules.testing._referee.prizes import INSURANCE, Prize, prizes_in, prizes_of
from cardrules.testing._referee.reading import (
    are_a_pair,
    dealer_classes,
    dealer_must_draw,
    dealers_fewest_cards,
    is_natural,
    points_of,
    shoe_of,
    total_of,
    winning_lines,
)
from cardrules.testing._referee.referee import Referee
from cardrules.testing._referee.settling import award_for_a_win
from cardrules.testing._referee.story import spelt
from cardrules.testing._rounds.known_round import LONE_PLAYER, USUAL_BET
from cardrules.testing._rounds.scripted_round import ScriptedRound

_ORDINARY_ROUNDS_FOR_EACH_WIN = 30


class Proposal(NamedTuple):
    """How a round begins. Whatever else it needs is filled in."""

    box: Sequence[Card]
    dealer: Sequence[Card]
    actions: Sequence[Action] = ()
    accepts: TurnKind | None = None
    """The offer that the box takes up."""
    linked: Sequence[Card] = ()
    """The cards of any other boxes that the bet opens."""


@lru_cache(maxsize=256)
def winning_round(rules: TableRules, prize: Prize) -> ScriptedRound | None:
    """A round of one bet that wins the prize, if any can: from a real shoe's cards if possible."""
    found = _search(Stock(rules, real=False), prize)
    if found and not fits_a_real_shoe(found):
        return _search(Stock(rules, real=True), prize) or found
    return found


def fits_a_real_shoe(played: ScriptedRound) -> bool:
    cards = played.cards if played.rules.decks else set(played.cards)
    return Counter(cards) <= shoe_of(played.rules)


def choose_win(choose: Choose, table: Table) -> list[Call]:
    """Now and then, the calls that stack and play a winning round at this table. Mostly, none."""
    prize = choose([*[None] * _ORDINARY_ROUNDS_FOR_EACH_WIN, *prizes_of(table.rules)])
    if not prize or not is_stacked(table) or table.shoe.remaining or table.banker is not None:
        return []
    if not (played := winning_round(table.rules, prize)):
        return []
    player, needed = LONE_PLAYER, played.purses[LONE_PLAYER]
    if table.funds_checked:
        if not (rich := [name for name, has in table.bankrolls.items() if has >= needed]):
            return []
        player = choose(rich)
    bets = [evolve(bet, player=player) for bet in played.bets]
    played = played._replace(bets=bets, bankrolls={player: needed})
    return [call_of(stack, spelt(played.cards)), *played.calls(table.step)]


def seeded_win(played: ScriptedRound, prize: Prize, seeds: int) -> Game | None:
    """The first seed whose first round wins the prize, with this winning round's bet and plays."""
    for seed in range(seeds):
        opening = call_of(new_table, seed=seed, bankrolls=played.purses)
        calls = [call_of(deal, tuple(played.bets), step=0)]
        table = calls[0](start := opening(played.rules))
        wished = [answer.action for answer in played.answers if answer.action is not Action.DECLINE]
        while table.turn:
            as_wished = wished and wished[0] in legal_actions(table)
            action = wished.pop(0) if as_wished else default_action(table)
            calls.append(call_of(play, action, player=table.turn.player))
            table = calls[-1](table)
        if any(prize in prizes_in(result) for result in table.results):
            return Game(start, repr(opening), tuple(calls))
    return None


def _search(stock: Stock, prize: Prize) -> ScriptedRound | None:
    rules = stock.rules
    bet = Bet(LONE_PLAYER, _usual_stake(rules, rules))
    if isinstance(prize.entry, HandClass):
        proposals = _for_a_class(stock, prize.entry)
    elif isinstance(prize.entry, PayLine):
        side = next(side for side in rules.side_bets if side.name == prize.wager)
        bet = evolve(bet, side={side.name: _usual_stake(rules, side)})
        proposals = _for_a_line(stock, side, prize.entry)
    else:
        proposals = _for_insurance(stock)
    rounds = (_if_it_wins(stock, bet, proposal, prize) for proposal in proposals)
    return next(filter(None, rounds), None)


def _usual_stake(rules: TableRules, limits: TableRules | SideBet) -> Money:
    """Several chips where the limits allow, so that rounding does not hide what a ratio pays."""
    several = USUAL_BET * (rules.chip or 1)
    most = in_chips(rules, min(several, limits.max_bet or several))
    return max(smallest_bet(rules, limits.min_bet), most)


def _if_it_wins(stock: Stock, bet: Bet, proposal: Proposal, prize: Prize) -> ScriptedRound | None:
    rules = stock.rules
    box, dealer, actions = list(proposal.box), list(proposal.dealer), list(proposal.actions)
    linked = list(proposal.linked)
    stakes = 3 + 2**rules.max_doubles * (rules.max_double_bets or 1)
    ample = (
        (bet.amount + sum(bet.side.values())) * stakes * most_collected(rules) * rules.boxes_per_bet
    )
    played = ScriptedRound(rules, [bet], {bet.player: ample}, [], [])
    while True:
        referee = played.refereed()
        if question := referee.question:
            wished = [actions.pop(0)] if actions and question.kind is TurnKind.PLAY else []
            wished += (
                [Action.ACCEPT] if (question.kind, question.box) == (proposal.accepts, 0) else []
            )
            wished += [Action.INSURE] if prize == INSURANCE else []
            wished += FREE_ACTIONS
            action = next(action for action in wished if action in question.costs)
            played.answers.append(question.answer(action))
        elif referee.short_of_a_card is not None:
            short = referee.short_of_a_card
            proposed = dealer if short is referee.dealer else linked
            if any(short is hand.cards for hand in referee.boxes[0].hands):
                proposed = box
            if not (cards := proposed or stock.cards([*played.cards, *box, *linked, *dealer])):
                return None
            played.cards.append(cards.pop(0))
        else:
            won = any(prize in prizes_in(ruling) for ruling in referee.cashier.rulings)
            return played if won else None


def _for_a_class(stock: Stock, entry: HandClass) -> Iterator[Proposal]:
    # A split or a double may be the only way round a better class, or round a limit on drawing.
    yield from _in_class(stock, entry, doubling=False, split=False)
    if doubling := entry.after_double and stock.rules.max_doubles > 0:
        yield from _in_class(stock, entry, doubling=True, split=False)
    if entry.after_split:
        yield from _in_class(stock, entry, doubling=doubling, split=True)
    yield from _in_place_of_a_natural(stock, entry)


def _in_place_of_a_natural(stock: Stock, entry: HandClass) -> Iterator[Proposal]:
    """Two cards that would be paid as a natural, but for a switch or a redraw."""
    rules = stock.rules
    if not (rules.switch_second_cards or rules.redraw_on):
        return
    for first in stock.cards([], every_suit=True):
        for second in stock.cards([first], every_suit=True):
            hand = evolve(_lone_hand(rules, two := [first, second]), altered=True)
            if is_natural(rules, two) and award_for_a_win(rules, hand).hand_class == entry:
                yield from _altered_to(stock, two)


def _altered_to(stock: Stock, two: list[Card]) -> Iterator[Proposal]:
    rules = stock.rules
    pairs = ([one, other] for one in stock.cards(two) for other in stock.cards([*two, one]))
    if rules.switch_second_cards:
        spare = next(pairs, two)
        kind, box, linked = TurnKind.SWITCH, [two[0], spare[0]], [spare[1], two[1]]
    else:
        spare = next((pair for pair in pairs if may_redraw(rules, _lone_hand(rules, pair))), two)
        kind, box, linked = TurnKind.REDRAW, [*spare, *two], []
    for dealer in _dealer_endings(stock, [*box, *linked]):
        yield Proposal(box, dealer, (), kind, linked)


def _in_class(stock: Stock, entry: HandClass, *, doubling: bool, split: bool) -> Iterator[Proposal]:
    """Hands that would be paid as this class, each against every way that the dealer can end."""
    rules = stock.rules
    referee = Referee(rules, {}, funds_checked=False)
    drawing_by = [Action.HIT, Action.DOUBLE] if doubling else [Action.HIT]

    def held(hand: Drawn) -> RefereedHand:
        alone = _lone_hand(rules, hand.cards, split, hand.actions.count(Action.DOUBLE))
        return evolve(alone, has_hit=Action.HIT in hand.actions)

    def mates(cards: Sequence[Card]) -> Iterator[Card]:
        """The cards that the first of these could have been split from."""
        for mate in stock.cards(cards, every_suit=True):
            if are_a_pair(rules, cards[0], mate) and Action.SPLIT in referee.options(
                _lone_hand(rules, [cards[0], mate])
            ):
                yield mate

    def ways(hand: Drawn) -> Sequence[Action | None]:
        if len(hand.cards) < (2 if split else rules.cards_dealt):
            return [] if split and hand.cards and not any(mates(hand.cards)) else [None]
        options = [action for action in referee.options(held(hand)) if action in drawing_by]
        # A second double does nothing for a class that a hit would not.
        return [Action.HIT] if Action.DOUBLE in hand.actions and Action.HIT in options else options

    def is_a_limited_ace(cards: Sequence[Card]) -> bool:
        return (split or rules.first_ace_gets_one_card) and cards[0].rank is Rank.ACE

    classes = *rules.ranking, *rules.bonuses
    for hand in hands(stock, ways, classes, toward=entry, apart_by=is_a_limited_ace):
        if not held(hand).classes(rules, (entry,)):
            continue
        if award_for_a_win(rules, held(hand)).hand_class != entry:
            continue
        box, actions = hand
        # A dealer's natural can end the round on two cards that could not have stood.
        if (split or actions) and Action.STAND not in referee.options(held(hand)):
            continue
        if split:
            box = box[0], *islice(mates(box), 1), *box[1:]
            actions = *[Action.HIT] * (2 - rules.cards_dealt), Action.SPLIT, *actions
        yield from (Proposal(box, dealer, actions) for dealer in _dealer_endings(stock, box))


def _lone_hand(
    rules: TableRules, cards: Sequence[Card], split: bool = False, doubles: int = 0
) -> RefereedHand:
    return RefereedHand(list(cards), {LONE_PLAYER: RefereedStake(rules.chip or 1)}, split, doubles)


def _dealer_hands(
    stock: Stock, used: Sequence[Card], lines: Sequence[PayLine] = (), toward: PayLine | None = None
) -> Iterator[tuple[Card, ...]]:
    rules = stock.rules

    def ways(hand: Drawn) -> list[None]:
        unfinished = len(hand.cards) < dealers_fewest_cards(rules)
        return [None] if unfinished or dealer_must_draw(rules, hand.cards) else []

    patterns: list[Pattern] = [*(entry for entry in rules.ranking if entry.dealer_too), *lines]
    drawn = hands(stock, ways, patterns, toward=toward, used=used)
    return (hand.cards for hand in drawn if not ways(hand))


def _dealer_endings(stock: Stock, used: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """One finished hand for each total and set of classes."""
    rules, seen = stock.rules, set()
    for cards in _dealer_hands(stock, used):
        if (ending := (total_of(rules, cards), *dealer_classes(rules, cards))) not in seen:
            seen.add(ending)
            yield cards


def _for_a_line(stock: Stock, bet: SideBet, line: PayLine) -> Iterator[Proposal]:
    rules = stock.rules

    def pays(first_two: Sequence[Card], dealer: Sequence[Card], natural: bool) -> bool:
        return line in winning_lines(rules, bet, first_two, dealer, dealer_natural=natural)

    if bet.looks_at == "dealer_hand":
        for cards in _dealer_hands(stock, [], bet.lines, line):
            if pays(cards[:2], cards, is_natural(rules, cards)):
                yield Proposal([], cards)
        return
    of_the_box = 1 if bet.looks_at == "each_with_up_card" else 2
    size = of_the_box + (bet.looks_at != "first_two")
    drawn = hands(
        stock,
        lambda hand: [None] * (len(hand.cards) < size),
        bet.lines,
        toward=line,
        apart_by=lambda cards: points_of(rules, cards[-1]),  # An up card may allow a natural.
    )
    for cards in (hand.cards for hand in drawn if len(hand.cards) == size):
        box, shown = cards[:of_the_box], cards[of_the_box:]
        for natural in (False, True):
            if not pays(box, shown or box, natural):
                continue
            ups = shown or stock.cards(box)
            dealt = ([up, hole] for up in ups for hole in stock.cards([*box, up]))
            if dealer := next((two for two in dealt if is_natural(rules, two) == natural), None):
                yield Proposal(box, dealer)


def _for_insurance(stock: Stock) -> Iterator[Proposal]:
    """A dealer's natural under an ace, against each pair of cards: some are settled too soon."""
    for ace in (card for card in stock.cards([]) if card.rank is Rank.ACE):
        for hole in (card for card in stock.cards([ace]) if is_natural(stock.rules, [ace, card])):
            for first in stock.cards([ace, hole]):
                for second in stock.cards([ace, hole, first]):
                    yield Proposal([first, second], [ace, hole])
