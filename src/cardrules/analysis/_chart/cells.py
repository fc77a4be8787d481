"""A chart's rows and columns, and the one look-up that play, pricing and the kernel share."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Literal, NamedTuple, Protocol, TypeAlias

from cardrules._judging.allowed_actions import MOST_OPEN, Situation, asks_early_surrender
from cardrules._judging.facts import all_classes
from cardrules._judging.judge import HandState, judge_of
from cardrules._rules.fields import changed_fields
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.scoring import score_of
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action
from cardrules._values.cards import CARDS, Rank
from cardrules._values.errors import InvalidRules, UnsupportedRules
from cardrules._values.wording import quoted
from cardrules.analysis._limits import SIMULATE_A_FUNCTION

RowKind: TypeAlias = Literal["hard", "soft", "pair"]

_MAY_BE_UNAFFORDABLE: tuple[set[Action], ...] = (
    set(),
    {Action.DOUBLE},
    {Action.SPLIT},
    {Action.DOUBLE, Action.SPLIT},
)

_BEYOND_A_CHART = {
    "cards_dealt": "a hand of one card",
    "half_points": "half points",
    "ace_points": "an ace whose value depends on the number of cards",
    "two_aces_total": "two aces with a total of their own",
}


class Row(NamedTuple):
    """The hands that a chart plays alike."""

    kind: RowKind
    """A pair that may not be split now goes by its total."""
    value: int
    """The total; for a pair, the low value of one card, so 1 for aces."""
    cards: int | None = None
    """The number of cards, where the rules reward it. The highest also stands for more."""
    doubled: bool = False

    def __str__(self) -> str:
        name = f"{'doubled ' if self.doubled else ''}{self.kind} {self.value}"
        return name if self.cards is None else f"{name} with {self.cards} cards"


class Cell(NamedTuple):
    """One place in a chart."""

    row: Row
    dealer: str
    """The face-up cards: ``"A"`` or ``"10"``; ``""`` for none; ``"hard 12"`` for two."""


class Grid(Protocol):
    """What the look-up reads of a ``Chart``."""

    @property
    def rules(self) -> TableRules: ...
    @property
    def cells(self) -> Mapping[Cell, tuple[Action, ...]]: ...
    @property
    def early_surrender(self) -> frozenset[Cell]: ...


def choose(chart: Grid, hand: HandState, up_codes: bytes, legal: Collection[Action]) -> Action:
    """The cell's first legal action. If it has none the hand stands, or hits if it must."""
    for action in chart.cells.get(_cell_of(chart, hand, up_codes, Action.SPLIT in legal), ()):
        if action in legal:
            return action
    return Action.STAND if Action.STAND in legal else Action.HIT


def without_idle_fallbacks(row: Row, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """The actions, less those at the end that change no answer of ``choose`` under any rules."""
    if row.kind == "pair" and Action.SPLIT in actions:
        return actions[: actions.index(Action.SPLIT) + 1]  # The row is only for pairs that may.
    return actions[:-1] if Action.HIT in actions and actions[-1] is Action.STAND else actions


def surrenders_early(chart: Grid, hand: HandState, up_codes: bytes) -> bool:
    can_split = Action.SPLIT in hand.actions[MOST_OPEN]
    return _cell_of(chart, hand, up_codes, can_split) in chart.early_surrender


def _cell_of(chart: Grid, hand: HandState, up_codes: bytes, can_split: bool) -> Cell:
    cell = Cell(row_of(chart.rules, hand, can_split), column_of(chart.rules, up_codes))
    if can_split and cell not in chart.cells and cell not in chart.early_surrender:
        # A chart made for a table without splitting has no rows for pairs.
        return Cell(row_of(chart.rules, hand, can_split=False), cell.dealer)
    return cell


@lru_cache(maxsize=32)
def _field_beyond_a_chart(rules: TableRules) -> str | None:
    return next((name for name in changed_fields(rules) if name in _BEYOND_A_CHART), None)


def require_chartable(rules: TableRules) -> TableRules:
    """Refuse rules with hands that rows by total would leave out or confuse."""
    if name := _field_beyond_a_chart(require_rules(rules)):
        raise UnsupportedRules(
            "unsupported_field",
            f"a chart has no rows for {_BEYOND_A_CHART[name]} ({name}). "
            f"Try a way of playing {SIMULATE_A_FUNCTION}",
        )
    return rules


def require_fit(chart: Grid, rules: TableRules) -> None:
    """A chart may be played under other rules, if its rows and columns mean the same there."""
    require_chartable(rules)
    for name in ("dealer_up_cards", "target", "points"):
        if getattr(chart.rules, name) != getattr(rules, name):
            raise InvalidRules(
                "chart_mismatch",
                f"the chart is for {quoted(chart.rules.name)}, which differs from this table in "
                f"{name}: make a chart for this table with basic_strategy(rules), "
                "or read one from CSV",
            )


def row_of(rules: TableRules, hand: HandState, can_split: bool) -> Row:
    facts = hand.facts
    if can_split and facts.pair is not None:
        return Row("pair", rules.points[facts.pair][0])
    most = most_cards_told_apart(rules)
    cards = most and min(facts.card_count, most)
    return Row("soft" if hand.soft else "hard", hand.total, cards, facts.doubles > 0)


@lru_cache(maxsize=4096)
def column_of(rules: TableRules, up_codes: bytes) -> str:
    ranks = [CARDS[code].rank for code in up_codes]
    match ranks:
        case []:
            return ""
        case [Rank.ACE]:
            return "A"
        case [rank]:
            return " or ".join(map(str, rules.points[rank]))
    score = score_of((rules.points[rank] for rank in ranks), rules.target)
    return f"{'soft' if score.soft else 'hard'} {score.total}"


@lru_cache(maxsize=32)
def most_cards_told_apart(rules: TableRules) -> int | None:
    """The highest ``Row.cards``, or ``None`` if no hand is rewarded for its number of cards."""
    most = max(
        (
            max(hand_class.min_cards or 0, (hand_class.max_cards or 0) + 1)
            for hand_class in all_classes(rules)
            if hand_class != NATURAL and not (hand_class.ranks or hand_class.suit)
        ),
        default=0,
    )
    return most if most > 2 else None


@lru_cache(maxsize=32)
def columns_of(rules: TableRules) -> tuple[str, ...]:
    """Every column against which a hand can be played, in the order of a printed chart."""
    judge = judge_of(require_chartable(rules))
    one_of_each_rank = {CARDS[code].rank: code for code in judge.deck.cards}

    def place(up_codes: bytes) -> tuple[bool, int]:
        score = score_of((rules.points[CARDS[code].rank] for code in up_codes), rules.target)
        return score.soft, score.total

    ups = combinations_with_replacement(one_of_each_rank.values(), rules.dealer_up_cards)
    played = (up for up in map(bytes, ups) if not judge.showing[up].natural_seen)
    return tuple(dict.fromkeys(column_of(rules, up) for up in sorted(played, key=place)))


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
            legal = (
                frozenset(hand.actions[Situation(room_to_split=True, ace_up=ace_up)]) - unaffordable
            )
            if legal - {Action.STAND}:
                choices[row_of(rules, hand, Action.SPLIT in legal)].add(legal)
        # Early surrender is asked even of two cards that will then stand by themselves.
        if (
            hand.ended
            and not hand.bust
            and hand.facts.card_count == 2
            and _asked_early(rules, hand)
        ):
            choices[row_of(rules, hand, can_split=False)].add(frozenset({Action.STAND}))
    return {row: frozenset(legal_sets) for row, legal_sets in choices.items()}


def _hands_in_play(rules: TableRules) -> Iterator[HandState]:
    judge = judge_of(require_chartable(rules))
    codes = set(judge.deck.cards)
    waiting = [judge.empty_hand] + [judge.empty_split_hand] * (rules.max_hands > 1)
    seen = set(waiting)
    while waiting:
        hand = waiting.pop()
        if hand.facts.card_count < 2:
            drawing = [hand]
        else:
            yield hand
            legal = hand.actions[MOST_OPEN]
            drawing = [hand] if Action.HIT in legal else []
            drawing += [hand.doubled] if Action.DOUBLE in legal else []
        new = {before.after[code] for before in drawing for code in codes} - seen
        seen |= new
        waiting += new


def row_order(row: Row) -> tuple[bool, int, int, int]:
    return row.doubled, ("hard", "soft", "pair").index(row.kind), row.cards or 0, row.value


def _asked_early(rules: TableRules, hand: HandState) -> bool:
    return asks_early_surrender(rules, hand.facts, ace_up=False, peek_due=True)
