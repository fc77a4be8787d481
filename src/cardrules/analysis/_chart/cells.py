"""A chart's rows and columns, and the one look-up that play, pricing and the kernel share."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Literal, NamedTuple, Protocol, TypeAlias

from cardrules._judging.allowed_actions import MOST_OPEN, Situation, asks_early_surrender
from cardrules._judging.deck import deck_of
from cardrules._judging.facts import all_classes
from cardrules._judging.judge import HandState, judge_of
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.scoring import (
    counts_as_ace,
    points_of,
    total_in_words,
    total_of,
)
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.cards import Card, Rank
from cardrules._values.errors import InvalidRules
from cardrules._values.wording import quoted
from cardrules.analysis._model.least_total import least_total
from cardrules.analysis._model.support import check_cards_add

RowKind: TypeAlias = Literal["hard", "soft", "pair"]

_MAY_BE_UNAFFORDABLE: tuple[set[Action], ...] = (
    set(),
    {Action.DOUBLE},
    {Action.SPLIT},
    {Action.DOUBLE, Action.SPLIT},
)

_FIELDS_THAT_DEFINE_CELLS = (
    "dealer_up_cards",
    "target",
    "points",
    "half_points",
    "ace_points",
    "two_aces_total",
    "cards_dealt",
)


class Row(NamedTuple):
    """The hands that a chart plays alike."""

    kind: RowKind
    """A pair that may not be split now goes by its total."""
    value: int
    """The total; for a pair, the low value of one card, so 1 for aces.

    Where the rules have ``half_points`` it is in halves, like every total.
    """
    cards: int | None = None
    """The number of cards, if it is 1 or a rule counts them. The highest number covers more."""
    doubled: bool = False

    def __str__(self) -> str:
        return name_of(self, str(self.value))


def name_of(row: Row, value: str) -> str:
    name = f"{'doubled ' if row.doubled else ''}{row.kind} {value}"
    return f"{name} with {row.cards} card{'s' * (row.cards > 1)}" if row.cards else name


class Cell(NamedTuple):
    """One row against one column of a chart."""

    row: Row
    dealer: str
    """The face-up cards: ``"A"`` or ``"10"``; ``""`` for none; ``"hard 12"`` for two."""


class Grid(Protocol):
    """The fields of a ``Chart``, for the modules that ``Chart`` itself imports."""

    @property
    def rules(self) -> TableRules: ...
    @property
    def cells(self) -> Mapping[Cell, tuple[Action, ...]]: ...
    @property
    def early_surrender(self) -> frozenset[Cell]: ...
    @property
    def raises(self) -> frozenset[Cell]: ...
    @property
    def redraws(self) -> frozenset[Cell]: ...
    @property
    def switch_values(self) -> Mapping[Cell, int]: ...


def choose(chart: Grid, hand: HandState, up_codes: bytes, legal: Collection[Action]) -> Action:
    """The cell's first legal action. If it has none the hand stands, or hits if it must."""
    for action in chart.cells.get(_cell_of(chart, hand, up_codes, Action.SPLIT in legal), ()):
        if action in legal:
            return action
    return Action.STAND if Action.STAND in legal else Action.HIT


def choose_after_effect(
    chart: Grid, hand: HandState, up_codes: bytes, legal: Collection[Action]
) -> Action:
    """Like ``choose``, but a hand that an effect left without a row hits as the dealer would."""
    is_charted = _cell_of(chart, hand, up_codes, Action.SPLIT in legal) in chart.cells
    if not is_charted and Action.HIT in legal and hand.total < chart.rules.dealer_stands_on:
        return Action.HIT
    return choose(chart, hand, up_codes, legal)


def without_dead_fallbacks(row: Row, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """The actions without the fallbacks that could never change the play, under any rules."""
    if row.kind == "pair" and Action.SPLIT in actions:
        return actions[: actions.index(Action.SPLIT) + 1]  # A pair in this row may always split.
    return actions[:-1] if Action.HIT in actions and actions[-1] is Action.STAND else actions


def surrenders_early(chart: Grid, hand: HandState, up_codes: bytes) -> bool:
    can_split = Action.SPLIT in hand.actions[MOST_OPEN]
    return _cell_of(chart, hand, up_codes, can_split) in chart.early_surrender


def early_cell(rules: TableRules, hand: HandState, up_codes: bytes) -> Cell:
    """The cell that says whether a newly dealt hand surrenders before the peek."""
    row = row_of(rules, hand, can_split=Action.SPLIT in hand.actions[MOST_OPEN])
    return Cell(row, column_of(hand.judge.rules, up_codes))


def _cell_of(chart: Grid, hand: HandState, up_codes: bytes, can_split: bool) -> Cell:
    cell = Cell(row_of(chart.rules, hand, can_split), column_of(hand.judge.rules, up_codes))
    if can_split and cell not in chart.cells and cell not in chart.early_surrender:
        # A chart made for a table without splitting has no rows for pairs.
        return Cell(row_of(chart.rules, hand, can_split=False), cell.dealer)
    return cell


def require_compatible(chart: Grid, rules: TableRules) -> None:
    """Refuse rules under which the chart's rows or columns would mean something else."""
    differing = [
        name
        for name in _FIELDS_THAT_DEFINE_CELLS
        if getattr(chart.rules, name) != getattr(rules, name)
    ]
    custom = {column_of_card(rules, each.card) for each in rules.custom_cards if each.copies}
    if custom and not custom <= _up_card_columns(chart.rules):
        differing.append("custom_cards")
    if differing:
        raise InvalidRules(
            "chart_mismatch",
            f"the chart is for {quoted(chart.rules.name)}, which differs from this table in "
            f"{differing[0]}: make a chart for this table with basic_strategy(rules), "
            "or read one from CSV",
        )


@lru_cache(maxsize=32)
def _up_card_columns(rules: TableRules) -> frozenset[str]:
    deck = deck_of(rules)
    return frozenset(column_of_card(rules, deck.faces[code]) for code in deck.distinct)


def row_of(rules: TableRules, hand: HandState, can_split: bool) -> Row:
    """The hand's row in a chart for these rules. Its cards count as they do at its own table."""
    facts = hand.facts
    if can_split and facts.pair is not None:
        return Row("pair", points_of(hand.judge.rules, facts.pair)[0])
    most = max_cards_counted(rules)
    cards = 1 if facts.card_count == 1 else most and min(facts.card_count, most)
    soft = hand.soft or (facts.aces_apart is not None and least_total(rules, facts) < hand.total)
    return Row("soft" if soft else "hard", hand.total, cards, facts.doubles > 0)


@lru_cache(maxsize=4096)
def column_of(rules: TableRules, up_codes: bytes) -> str:
    """The column for the dealer's up cards. Pass the table's rules, since codes differ by deck."""
    cards = deck_of(rules).cards_of(up_codes)
    match cards:
        case []:
            return ""
        case [card]:
            return column_of_card(rules, card)
    score = total_of(rules, cards)
    return f"{'soft' if score.soft else 'hard'} {total_in_words(rules, score.total)}"


def column_of_card(rules: TableRules, card: Card | Rank) -> str:
    """The column of one up card. A custom card goes by its points, never by its label."""
    points, rank = points_of(rules, card), card.rank if isinstance(card, Card) else card
    if rank is Rank.ACE and points == rules.points[Rank.ACE]:
        return "A"
    return " or ".join(total_in_words(rules, each) for each in points)


@lru_cache(maxsize=32)
def max_cards_counted(rules: TableRules) -> int | None:
    """The highest ``Row.cards``, or ``None`` if no rule depends on the number of cards."""
    most = max(
        (
            max(hand_class.min_cards or 0, (hand_class.max_cards or 0) + 1)
            for hand_class in all_classes(rules)
            if hand_class != NATURAL
            and not (hand_class.ranks or hand_class.contains or hand_class.asks_about_suits)
        ),
        default=0,
    )
    most = max([most, *rules.ace_points])
    return most if most > 2 else None


@lru_cache(maxsize=32)
def columns_of(rules: TableRules, *, first_card_only: bool = False) -> tuple[str, ...]:
    """Every column against which a hand can be played, in the order of a printed chart.

    At a raise the dealer has only a first card.
    """
    judge = judge_of(rules)
    shown = min(rules.dealer_up_cards, 1) if first_card_only else rules.dealer_up_cards
    faces = judge.deck.faces
    one_of_each = {
        (faces[code].rank, points_of(rules, faces[code]), counts_as_ace(rules, faces[code])): code
        for code in judge.deck.distinct
    }

    def order(up_codes: bytes) -> tuple[bool, int]:
        score = total_of(rules, judge.deck.cards_of(up_codes))
        return score.soft, score.total

    ups = combinations_with_replacement(one_of_each.values(), shown)
    played = (up for up in map(bytes, ups) if not judge.showing[up].natural_seen)
    return tuple(dict.fromkeys(column_of(rules, up) for up in sorted(played, key=order)))


@lru_cache(maxsize=32)
def rows_of(rules: TableRules) -> tuple[Row, ...]:
    """Every row in which a player can be asked something, in the order of a printed chart."""
    return tuple(sorted(choices_by_row(rules), key=row_order))


@lru_cache(maxsize=32)
def choices_by_row(rules: TableRules) -> Mapping[Row, frozenset[frozenset[Action]]]:
    """For each row, every set of legal actions that one of its hands can be offered."""
    choices: defaultdict[Row, set[frozenset[Action]]] = defaultdict(set)
    for hand in _hands_in_play(rules):
        for ace_up, unaffordable in product((False, True), _MAY_BE_UNAFFORDABLE):
            situation = Situation(room_to_split=True, ace_up=ace_up)
            legal = frozenset(hand.actions[situation]) - unaffordable
            if legal - {Action.STAND}:
                choices[row_of(rules, hand, Action.SPLIT in legal)].add(legal)
        # Early surrender is asked even of two cards that will then stand by themselves.
        stands = hand.ended and not hand.bust and hand.facts.card_count == 2
        if stands and asks_early_surrender(rules, hand.facts, ace_up=False, peek_due=True):
            choices[row_of(rules, hand, can_split=False)].add(frozenset({Action.STAND}))
    return {row: frozenset(legal_sets) for row, legal_sets in choices.items()}


def _hands_in_play(rules: TableRules) -> Iterator[HandState]:
    """Every state that a player's hand can reach, once it has been dealt."""
    check_cards_add(rules)  # Otherwise there may be infinitely many rows.
    judge = judge_of(rules)
    # Cards that give an empty hand the same facts are alike in any hand, so one of each will do.
    empty, lone = judge.empty_hand, judge.empty_split_hand
    codes = {(empty.after[code], lone.after[code]): code for code in judge.deck.distinct}.values()
    waiting = [judge.empty_hand] + [judge.empty_split_hand] * (rules.max_hands > 1)
    waiting += [judge.empty_altered_hand] * judge.offers_new_cards
    seen = set(waiting)
    while waiting:
        hand = waiting.pop()
        if hand.facts.card_count < (2 if hand.facts.split else rules.cards_dealt):
            drawing = [hand]
        else:
            yield hand
            legal = hand.actions[MOST_OPEN]
            drawing = [hand] if Action.HIT in legal else []
            drawing += [hand.doubled] if Action.DOUBLE in legal else []
        new = {before.after[code] for before in drawing for code in codes} - seen
        seen |= new
        waiting += new


def row_order(row: Row) -> tuple[bool, bool, int, int, int]:
    kind = ("hard", "soft", "pair").index(row.kind)
    return row.cards != 1, row.doubled, kind, row.cards or 0, row.value
