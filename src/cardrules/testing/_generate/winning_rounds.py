"""Finding a round in which a given prize is paid, since luck alone misses the rare ones.

The search proposes cards for one box and the dealer. The referee plays each proposal out, and the
first that is paid the prize is taken.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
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
    play,
    stack,
)
from cardrules.testing._call import Call, NewTable, Script, call_of
from cardrules.testing._generate.hand_search import CardPool, DrawnHand, Pattern, hands
from cardrules.testing._generate.random_calls import Choose
from cardrules.testing._invariants.readings import is_stacked
from cardrules.testing._referee.cashier import award_for_a_win
from cardrules.testing._referee.cover import most_collected
from cardrules.testing._referee.event_reader import as_text
from cardrules.testing._referee.hand_rules import may_redraw
from cardrules.testing._referee.model import (
    FREE_ACTIONS,
    RefereedHand,
    RefereedStake,
    round_down,
    smallest_bet,
)
from cardrules.testing._referee.prizes import INSURANCE, Prize, prizes_in, prizes_of
from cardrules.testing._referee.referee import Referee
from cardrules.testing._referee.scoring import (
    are_a_pair,
    dealer_classes,
    dealer_must_draw,
    dealers_fewest_cards,
    is_natural,
    ratio_of,
    shoe_of,
    total_of,
)
from cardrules.testing._referee.side_bets import (
    AFTER_PLAY,
    SideCards,
    conditions_of,
    groups_in,
    holds,
    paid_lines,
)
from cardrules.testing._rounds.known_round import DEFAULT_BET, DEFAULT_PLAYER
from cardrules.testing._rounds.scripted_round import ScriptedRound

_ORDINARY_ROUNDS_FOR_EACH_WIN = 30
_WITH_UP_CARD = {"first_two_and_up_card": 2, "each_with_up_card": 1}
_BOX_CARDS_IN = {"first_two": 2, "first_three": 3, "final_hand": None, **_WITH_UP_CARD}
"""How many of the box's cards each group takes, at most."""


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
    found = _search(CardPool(rules, real=False), prize)
    if found and not fits_a_real_shoe(found):
        return _search(CardPool(rules, real=True), prize) or found
    return found


def fits_a_real_shoe(played: ScriptedRound) -> bool:
    cards = played.cards if played.rules.decks else set(played.cards)
    return Counter(cards) <= shoe_of(played.rules)


def choose_win(choose: Choose, table: Table) -> list[Call]:
    """Now and then, return the calls that stack and play a winning round at this table."""
    prize = choose([*[None] * _ORDINARY_ROUNDS_FOR_EACH_WIN, *prizes_of(table.rules)])
    if not prize or not is_stacked(table) or table.shoe.remaining or table.banker is not None:
        return []
    if not (played := winning_round(table.rules, prize)):
        return []
    player, needed = DEFAULT_PLAYER, played.opening_bankrolls[DEFAULT_PLAYER]
    if table.funds_checked:
        if not (rich := [name for name, has in table.bankrolls.items() if has >= needed]):
            return []
        player = choose(rich)
    bets = [evolve(bet, player=player) for bet in played.bets]
    played = played._replace(bets=bets, bankrolls={player: needed})
    return [call_of(stack, as_text(played.cards)), *played.calls(table.step)]


def seeded_win(played: ScriptedRound, prize: Prize, seeds: int) -> Script | None:
    """The first seed whose first round wins the prize, with this winning round's bet and plays."""
    for seed in range(seeds):
        opening = NewTable(played.rules, seed=seed, bankrolls=played.opening_bankrolls)
        calls = [call_of(deal, tuple(played.bets), step=0)]
        table = calls[0](opening.table())
        preferred = [
            answer.action for answer in played.answers if answer.action is not Action.DECLINE
        ]
        while table.turn:
            is_legal = preferred and preferred[0] in legal_actions(table)
            action = preferred.pop(0) if is_legal else default_action(table)
            calls.append(call_of(play, action, player=table.turn.player))
            table = calls[-1](table)
        if any(prize in prizes_in(result) for result in table.results):
            return Script(opening, calls)
    return None


def _search(pool: CardPool, prize: Prize) -> ScriptedRound | None:
    rules = pool.rules
    bet = Bet(DEFAULT_PLAYER, _usual_stake(rules, rules))
    if isinstance(prize.entry, HandClass):
        proposals = _for_a_class(pool, prize.entry)
    elif isinstance(prize.entry, PayLine):
        side = next(side for side in rules.side_bets if side.name == prize.wager)
        bet = evolve(bet, side={side.name: _usual_stake(rules, side)})
        proposals = _for_a_line(pool, side, prize.entry)
    else:
        proposals = _for_insurance(pool)
    rounds = (_play_proposal(pool, bet, proposal, prize) for proposal in proposals)
    return next(filter(None, rounds), None)


def _usual_stake(rules: TableRules, limits: TableRules | SideBet) -> Money:
    """Several chips where the limits allow, so that rounding does not hide what a ratio pays."""
    several = DEFAULT_BET * (rules.chip or 1)
    most = round_down(rules, min(several, limits.max_bet or several))
    return max(smallest_bet(rules, limits.min_bet), most)


def _play_proposal(
    pool: CardPool, bet: Bet, proposal: Proposal, prize: Prize
) -> ScriptedRound | None:
    rules = pool.rules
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
            preferred = [actions.pop(0)] if actions and question.kind is TurnKind.PLAY else []
            preferred += (
                [Action.ACCEPT] if (question.kind, question.box) == (proposal.accepts, 0) else []
            )
            preferred += [Action.INSURE] if prize == INSURANCE else []
            preferred += FREE_ACTIONS
            action = next(action for action in preferred if action in question.costs)
            played.answers.append(question.answer(action))
        elif referee.needs_a_card is not None:
            short = referee.needs_a_card
            proposed = dealer if short is referee.dealer else linked
            if any(short is hand.cards for hand in referee.boxes[0].hands):
                proposed = box
            if not (cards := proposed or pool.cards([*played.cards, *box, *linked, *dealer])):
                return None
            played.cards.append(cards.pop(0))
        else:
            won = any(prize in prizes_in(settlement) for settlement in referee.cashier.settlements)
            return played if won else None


def _for_a_class(pool: CardPool, entry: HandClass) -> Iterator[Proposal]:
    rules = pool.rules
    least_win = min([rules.win_pays, *(ratio_of(rules, ranked) for ranked in rules.ranking)])
    if entry not in rules.ranking and entry.pays <= least_win:
        return  # Such a bonus adds nothing, and the search would try every hand to learn that.
    # A split or a double may be the only way round a better class, or round a limit on drawing.
    yield from _in_class(pool, entry, drawing_by := [Action.HIT], split=False)
    if entry.after_double and rules.max_doubles:
        yield from _in_class(pool, entry, drawing_by := [Action.HIT, Action.DOUBLE], split=False)
    if entry.after_split:
        yield from _in_class(pool, entry, drawing_by, split=True)
    yield from _for_an_altered_natural(pool, entry)


def _for_an_altered_natural(pool: CardPool, entry: HandClass) -> Iterator[Proposal]:
    """Propose two cards that would be a natural if a switch or a redraw had not made them."""
    rules = pool.rules
    if not (rules.switch_second_cards or rules.redraw_on):
        return
    for first in pool.cards([], every_suit=True):
        for second in pool.cards([first], every_suit=True):
            hand = evolve(_lone_hand(rules, two := [first, second]), altered=True)
            if is_natural(rules, two) and award_for_a_win(rules, hand).hand_class == entry:
                yield from _altered_to(pool, two)


def _altered_to(pool: CardPool, two: list[Card]) -> Iterator[Proposal]:
    rules = pool.rules
    pairs = ([one, other] for one in pool.cards(two) for other in pool.cards([*two, one]))
    if rules.switch_second_cards:
        spare = next(pairs, two)
        kind, box, linked = TurnKind.SWITCH, [two[0], spare[0]], [spare[1], two[1]]
    else:
        spare = next((pair for pair in pairs if may_redraw(rules, _lone_hand(rules, pair))), two)
        kind, box, linked = TurnKind.REDRAW, [*spare, *two], []
    for dealer in _dealer_endings(pool, [*box, *linked]):
        yield Proposal(box, dealer, (), kind, linked)


def _in_class(
    pool: CardPool, entry: HandClass, drawing_by: Sequence[Action], *, split: bool
) -> Iterator[Proposal]:
    """Hands that would be paid as this class, each against every way that the dealer can end."""
    rules, bonuses = pool.rules, list(map(Pattern, pool.rules.bonuses))
    for hand, box, actions in _box_hands(pool, bonuses, [Pattern(entry)], drawing_by, split=split):
        if hand.classes(rules, (entry,)) and award_for_a_win(rules, hand).hand_class == entry:
            yield from (Proposal(box, dealer, actions) for dealer in _dealer_endings(pool, box))


def _box_hands(
    pool: CardPool,
    patterns: Sequence[Pattern],
    toward: Sequence[Pattern],
    drawing_by: Sequence[Action],
    *,
    split: bool,
    used: Sequence[Card] = (),
) -> Iterator[tuple[RefereedHand, Sequence[Card], Sequence[Action]]]:
    """Each kind of first hand that a box can end with, and the box's cards and plays for it."""
    rules = pool.rules
    referee = Referee(rules, {}, funds_checked=False)

    def held(hand: DrawnHand) -> RefereedHand:
        alone = _lone_hand(rules, hand.cards, split, hand.actions.count(Action.DOUBLE))
        return evolve(alone, has_hit=Action.HIT in hand.actions)

    def pair_cards(cards: Sequence[Card]) -> Iterator[Card]:
        """The cards that the first of these could have been split from."""
        for pair_card in pool.cards(cards, every_suit=True):
            if are_a_pair(rules, cards[0], pair_card) and Action.SPLIT in referee.options(
                _lone_hand(rules, [cards[0], pair_card])
            ):
                yield pair_card

    def draw_options(hand: DrawnHand) -> Sequence[Action | None]:
        if len(hand.cards) < (2 if split else rules.cards_dealt):
            return [] if split and hand.cards and not any(pair_cards(hand.cards)) else [None]
        options = (
            [it for it in referee.options(held(hand)) if it in drawing_by] if drawing_by else []
        )
        # A second double does nothing for a class that a hit would not.
        return [Action.HIT] if Action.DOUBLE in hand.actions and Action.HIT in options else options

    def is_a_limited_ace(cards: Sequence[Card]) -> bool:
        return (split or rules.first_ace_gets_one_card) and cards[0].rank is Rank.ACE

    patterns = [*map(Pattern, rules.ranking if drawing_by else ()), *patterns]
    for hand in hands(
        pool, draw_options, patterns, toward=toward, used=used, extra_key=is_a_limited_ace
    ):
        box, actions = hand
        if len(box) < (2 if split else rules.cards_dealt):
            continue
        # A dealer's natural can end the round on two cards that could not have stood.
        if (split or actions) and Action.STAND not in referee.options(held(hand)):
            continue
        if split:
            box = box[0], *islice(pair_cards(box), 1), *box[1:]
            actions = *[Action.HIT] * (2 - rules.cards_dealt), Action.SPLIT, *actions
        yield held(hand), box, actions


def _lone_hand(
    rules: TableRules, cards: Sequence[Card], split: bool = False, doubles: int = 0
) -> RefereedHand:
    return RefereedHand(
        list(cards), {DEFAULT_PLAYER: RefereedStake(rules.chip or 1)}, split, doubles
    )


def _dealer_hands(
    pool: CardPool,
    used: Sequence[Card],
    lines: Sequence[Pattern] = (),
    toward: Sequence[Pattern] = (),
    up_card: Card | None = None,
    *,
    draws: bool = True,
) -> Iterator[tuple[Card, ...]]:
    rules = pool.rules

    def draw_options(hand: DrawnHand) -> list[None]:
        unfinished = len(hand.cards) < dealers_fewest_cards(rules)
        return [None] if unfinished or (draws and dealer_must_draw(rules, hand.cards)) else []

    patterns = [*(Pattern(it) for it in rules.ranking if it.dealer_too and draws), *lines]
    drawn = hands(pool, draw_options, patterns, toward=toward, used=used, first_card=up_card)
    return (hand.cards for hand in drawn if not draw_options(hand))


def _dealer_endings(pool: CardPool, used: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """One finished hand for each total and set of classes."""
    rules, seen = pool.rules, set()
    for cards in _dealer_hands(pool, used):
        if (ending := (total_of(rules, cards), *dealer_classes(rules, cards))) not in seen:
            seen.add(ending)
            yield cards


def _for_a_line(pool: CardPool, bet: SideBet, line: PayLine) -> Iterator[Proposal]:
    """One box for each way of meeting the bet's conditions on it, against each dealer's hand."""
    rules, groups = pool.rules, groups_in(bet)
    every, own = conditions_of(bet, *bet.lines), conditions_of(bet, line)
    on_the_box = [(group, wanted) for group, wanted in every if group != "dealer_hand"]
    of_the_dealer = [
        [Pattern(it) for on, it in asked if on == "dealer_hand"] for asked in (every, own)
    ]
    # Unless a condition names a suit, an up card of any one suit will do.
    names_a_suit = any(it.suit not in (None, "same") or it.colour or it.contains for _, it in every)
    needs_an_up_card = groups & {"up_card", *_WITH_UP_CARD}
    ups = pool.cards([], every_suit=names_a_suit) if needs_an_up_card else [None]
    drawing_by = [Action.HIT, Action.DOUBLE] if groups & AFTER_PLAY else []
    for split, up in product([False, True] if drawing_by else [False], ups):
        shown, tried = [up] if up else [], set()
        patterns, toward = (
            [
                Pattern(wanted, _BOX_CARDS_IN[on], shown if on in _WITH_UP_CARD else ())
                for on, wanted in asked
                if on == "final_hand" or (on in _BOX_CARDS_IN and not split)
            ]
            for asked in (every, own)
        )
        boxes = _box_hands(pool, patterns, toward, drawing_by, split=split, used=shown)
        for hand, box, actions in boxes:
            seen = SideCards(box[:3], hand, shown, dealer_natural=False)
            met = [asked for asked in on_the_box if holds(rules, *asked, seen)]
            way = (
                *met,
                bool(actions),
                Action.STAND in Referee(rules, {}, funds_checked=False).options(hand),
            )
            if way in tried or any(it in on_the_box and it not in met for it in own):
                continue
            tried.add(way)
            for dealer in _dealer_hands(
                pool, box, of_the_dealer[0], of_the_dealer[1], up, draws="dealer_hand" in groups
            ):
                seen = seen._replace(dealer=dealer, dealer_natural=is_natural(rules, dealer))
                if line in paid_lines(rules, bet, seen):
                    yield Proposal(box, dealer, actions)


def _for_insurance(pool: CardPool) -> Iterator[Proposal]:
    """A dealer's natural under an ace, against each pair of cards: some are settled too soon."""
    for ace in (card for card in pool.cards([]) if card.rank is Rank.ACE):
        for hole in (card for card in pool.cards([ace]) if is_natural(pool.rules, [ace, card])):
            for first in pool.cards([ace, hole]):
                for second in pool.cards([ace, hole, first]):
                    yield Proposal([first, second], [ace, hole])
