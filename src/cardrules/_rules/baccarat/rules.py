"""``BaccaratRules``: the points, the draw table and the wagers of one game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from attrs import field, frozen

from cardrules._rules.baccarat.pay_table import ALL, TIE, PayTable
from cardrules._rules.baccarat.ready_made import SIDE_BETS, WAGERS
from cardrules._rules.conditions import Conditions
from cardrules._rules.fields import (
    RuleValue,
    about,
    takes_amount,
    takes_amount_or_none,
    takes_ranks,
    takes_ratio,
    takes_totals,
)
from cardrules._rules.side_bet import crossed_limits
from cardrules._shoe.deck import DECKS, RANKS_OF_A_DECK, STANDARD_DECK
from cardrules._values.cards import RANKS, Card, Rank
from cardrules._values.errors import InvalidRules, Problem
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.kinds import (
    MAX_TOTAL,
    Amount,
    Entries,
    Flag,
    OrNone,
    RankPoints,
    Share,
    Text,
    Totals,
    TotalsByTotal,
    TwoNames,
    Whole,
)
from cardrules._values.language import LanguageLike, language_of
from cardrules._values.money import Money, format_money, round_down
from cardrules._values.wording import listed, other_family, quoted, suggestion

BACCARAT = "cardrules.baccarat"
MOST_BURNT = 11
"""A ten that is turned up, and the ten cards that it calls for."""

_POINTS = FrozenMap((rank, face if face < 10 else 0) for face, rank in enumerate(RANKS, 1))
_ANY_CARD = tuple(range(10))
_DRAW_TABLE = FrozenMap(
    {
        **dict.fromkeys((0, 1, 2), _ANY_CARD),
        3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
        4: (2, 3, 4, 5, 6, 7),
        5: (4, 5, 6, 7),
        6: (6, 7),
    }
)


def _takes_names(value: Iterable[str]) -> Any:
    return value


def _takes_points(value: Mapping[Any, int]) -> Any:
    return value


def _takes_rows(value: Mapping[int, Iterable[int]]) -> Any:
    return value


def _takes_wagers(value: Iterable[PayTable | str]) -> Any:
    return value


@frozen(kw_only=True, repr=False, cache_hash=True)
class BaccaratRules(RuleValue):
    """The rules of a game in which two hands are dealt by rule. The defaults are ``PUNTO_BANCO``.

    Change a preset with ``attrs.evolve``. In a field's name, "player" is the first of ``hands`` and
    "banker" the second.
    """

    _family = BACCARAT

    name: str = field(default="Punto banco", metadata=about(Text(), "The game's title.", "Title"))
    hands: tuple[str, str] = field(
        default=("player", "banker"),
        converter=_takes_names,
        metadata=about(TwoNames(ALL, TIE), "The two hands, in the order of dealing.", "Title"),
    )

    decks: int | None = field(
        default=8, metadata=about(DECKS, "The decks in the shoe, or an infinite deck.", "The cards")
    )
    penetration: Fraction = field(
        default=Fraction(400, 416),
        converter=takes_ratio,
        metadata=about(
            Share(),
            "The share of the shoe that is dealt or burnt before it is reshuffled; 0 shuffles "
            "before every coup. It is also reshuffled if a coup could run out of cards.",
            "The cards",
        ),
    )
    burn_by_first_card: bool = field(
        default=True,
        metadata=about(
            Flag(),
            "After a shuffle one card is turned up, and as many more are burnt as its face says, "
            "with ten for a court card.",
            "The cards",
        ),
    )
    ranks: tuple[Rank, ...] = field(
        default=STANDARD_DECK,
        converter=takes_ranks,
        metadata=about(
            RANKS_OF_A_DECK, "The ranks of one deck, repeated as often as each occurs.", "The cards"
        ),
    )
    points: Mapping[Rank, int] = field(
        default=_POINTS,
        converter=_takes_points,
        metadata=about(
            RankPoints(),
            "What each rank counts. A file may leave out those that it does not change.",
            "The cards",
        ),
    )
    totals_wrap_at: int | None = field(
        default=10,
        metadata=about(
            OrNone(Whole(2, MAX_TOTAL), "never"),
            "A total starts again from 0 here, so 10 keeps its last digit.",
            "The cards",
        ),
    )

    cards_dealt: int = field(
        default=2, metadata=about(Whole(1, 2), "The cards that each hand is dealt.", "Drawing")
    )
    naturals: tuple[int, ...] = field(
        default=(8, 9),
        converter=takes_totals,
        metadata=about(
            Totals(least=0), "If a hand is dealt one of these, nobody draws.", "Drawing"
        ),
    )
    player_draws_on: tuple[int, ...] = field(
        default=(0, 1, 2, 3, 4, 5),
        converter=takes_totals,
        metadata=about(Totals(least=0), "The totals on which the player draws a card.", "Drawing"),
    )
    banker_draws_on: tuple[int, ...] = field(
        default=(0, 1, 2, 3, 4, 5),
        converter=takes_totals,
        metadata=about(
            Totals(least=0), "The totals on which the banker draws, if the player stood.", "Drawing"
        ),
    )
    banker_draws_against: Mapping[int, tuple[int, ...]] = field(
        default=_DRAW_TABLE,
        converter=_takes_rows,
        metadata=about(
            TotalsByTotal(),
            "If the player drew: for each total of the banker's, the points of that card against "
            "which the banker draws.",
            "Drawing",
        ),
    )

    wagers: tuple[PayTable, ...] = field(
        default=tuple(WAGERS.values()),
        converter=_takes_wagers,
        metadata=about(Entries(PayTable, WAGERS, least=1), "The main wagers.", "Bets"),
    )
    side_bets: tuple[PayTable, ...] = field(
        default=tuple(SIDE_BETS.values()),
        converter=_takes_wagers,
        metadata=about(
            Entries(PayTable, SIDE_BETS), "The side bets, which need no main wager.", "Bets"
        ),
    )
    min_bet: Money = field(
        default=1, converter=takes_amount, metadata=about(Amount(), "The smallest bet.", "Bets")
    )
    max_bet: Money | None = field(
        default=None,
        converter=takes_amount_or_none,
        metadata=about(OrNone(Amount(), "unlimited"), "The largest bet on one wager.", "Bets"),
    )
    chip: Money | None = field(
        default=None,
        converter=takes_amount_or_none,
        metadata=about(
            OrNone(Amount()),
            "Every stake is a multiple of this, and every result is rounded down to one.",
            "Bets",
        ),
    )

    def __attrs_post_init__(self) -> None:
        checks = crossed_limits, _shoe_too_small, _repeated_names, _wagers_that_do_not_fit
        self._check("invalid rules", checks)

    @property
    def pay_tables(self) -> Mapping[str, PayTable]:
        """Every wager and side bet, by name."""
        return {wager.name: wager for wager in self.wagers + self.side_bets}

    @property
    def most_cards(self) -> int:
        """The most cards that a coup can take."""
        banker_can_draw = self.banker_draws_on or (
            self.player_draws_on and self.banker_draws_against
        )
        return 2 * self.cards_dealt + bool(self.player_draws_on) + bool(banker_can_draw)

    def limits_of(self, wager: PayTable) -> tuple[Money, Money | None]:
        """The smallest and the largest bet on a wager."""
        return wager.min_bet or self.min_bet, wager.max_bet or self.max_bet

    def term(self, name: str, language: LanguageLike = "en") -> str:
        """The name of a hand or a wager, as players read it."""
        return language_of(language).name(name.replace("_", " "))


def require_baccarat(rules: object) -> BaccaratRules:
    if not isinstance(rules, BaccaratRules):
        way_out = "pass a preset such as PUNTO_BANCO, or baccarat.load_rules(path)"
        cause = (
            other_family(rules, BACCARAT) or f"{quoted(rules)} is not a BaccaratRules: {way_out}"
        )
        raise InvalidRules("not_rules", cause)
    return rules


def _shoe_too_small(rules: BaccaratRules) -> Iterator[Problem]:
    needed = rules.most_cards + MOST_BURNT * rules.burn_by_first_card if rules.decks else 1
    if (cards := len(rules.ranks) * (rules.decks or 1)) < needed:
        way_out = "add decks" + (", or turn burn_by_first_card off" * rules.burn_by_first_card)
        yield Problem("decks", f"a shoe of {cards} cards may not last one coup: {way_out}")


def _repeated_names(rules: BaccaratRules) -> Iterator[Problem]:
    for name, count in Counter(wager.name for wager in rules.wagers + rules.side_bets).items():
        if count > 1:
            yield Problem("side_bets", f"{quoted(name)} names two wagers: give each its own name")


def _wagers_that_do_not_fit(rules: BaccaratRules) -> Iterator[Problem]:
    for name, wagers in ("wagers", rules.wagers), ("side_bets", rules.side_bets):
        for wager in wagers:
            causes = [*_faults_of(rules, wager)]
            if causes and wager in (*WAGERS.values(), *SIDE_BETS.values()):
                causes = ["is ready-made for punto banco's hands: drop it, or give it other lines"]
            least, most = rules.limits_of(wager)
            if most is not None and round_down(most, rules.chip) < least:
                limits = f"{format_money(least)} to {format_money(most)}"
                causes.append(f"allows no bet from {limits}: widen its limits")
            for cause in dict.fromkeys(causes):
                yield Problem(name, f"{quoted(wager.name)} {cause}")


def _faults_of(rules: BaccaratRules, wager: PayTable) -> Iterator[str]:
    for line in wager.lines:
        if line.winner not in (None, *(outcomes := (*rules.hands, TIE))):
            yield f"has no winner {quoted(line.winner)}: {suggestion(line.winner, outcomes)}"
        if line.wins_by is not None and (line.winner == TIE or not line.wins_by):
            yield f"can never pay {quoted(line.name)}: nobody wins by so much; drop wins_by"
        yield from _impossible(rules, wager.looks_at, line)
        for other in line.also:
            yield from _impossible(rules, other.looks_at, other)


def _impossible(rules: BaccaratRules, group: str, wanted: Conditions) -> Iterator[str]:
    if group not in (groups := (*rules.hands, ALL)):
        yield f"cannot look at {quoted(group)}: {suggestion(group, groups)}"
        return
    fewest = rules.cards_dealt * (2 if group == ALL else 1)
    most = rules.most_cards if group == ALL else min(fewest + 1, rules.most_cards - fewest)
    least, at_most = wanted.card_counts
    if least > most or (not wanted.first and (at_most or fewest) < fewest):
        yield f"asks for a number of cards that {quoted(group)} never has: change it, or looks_at"
    if wanted.bust or wanted.soft:
        yield "asks for a bust or a soft total, which this game has not: drop that condition"
    if group == ALL and (wanted.natural is not None or wanted.asks_for_a_total):
        hands = listed(map(quoted, rules.hands))
        yield f"asks for a total or a natural, which only a hand has: set looks_at to {hands}"
    lowest = wanted.total or wanted.min_total or 0
    if rules.totals_wrap_at and lowest >= rules.totals_wrap_at:
        yield f"asks for a total of {lowest}, and all are below {rules.totals_wrap_at}: lower it"
    if any(isinstance(each, Card) and each.label for each in wanted.contains or ()):
        yield "asks for a custom card, which this game has not: name a standard one"
