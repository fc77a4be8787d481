"""``TableRules``: one value that says everything about a game."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, Literal, TypeAlias

from attrs import field, frozen

from cardrules._rules.contradictions import CONTRADICTIONS
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.fields import (
    RuleValue,
    about,
    changed_fields,
    field_values,
    takes_amount,
    takes_amount_or_none,
    takes_points,
    takes_ranks,
    takes_ratio,
    takes_total,
    takes_total_or_none,
    takes_totals,
    takes_totals_or_none,
)
from cardrules._rules.half_points import as_counted, known_totals, low_totals, whole_point_totals
from cardrules._rules.hand_class import HAND_CLASSES, MULTIPLE, NATURAL, HandClass
from cardrules._rules.ready_side_bets import SIDE_BETS
from cardrules._rules.scoring import points_of
from cardrules._rules.side_bet import SideBet
from cardrules._shoe.deck import DECKS, RANKS_OF_A_DECK, STANDARD_DECK, unknown_custom_card
from cardrules._values.cards import MAX_CUSTOM_CARDS, Card, Rank, to_card
from cardrules._values.errors import InvalidRules
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.kinds import (
    MAX_TOTAL,
    STANDARD_POINTS,
    AcePoints,
    Amount,
    Choice,
    Entries,
    Flag,
    OrNone,
    Points,
    Ranks,
    Ratio,
    Share,
    Terms,
    Text,
    Totals,
    Whole,
)
from cardrules._values.language import LanguageLike, language_of
from cardrules._values.money import Money
from cardrules._values.wording import other_family, quoted

_CARD_COUNT = OrNone(Whole(2, MAX_TOTAL), "any")
Ties: TypeAlias = Literal["push", "dealer", "player"]

TIES = Choice("push", "dealer", "player")

_STANDARD_TERMS = {
    "natural": "blackjack",
    "five_card_trick": "five-card trick",
    "five_card_charlie": "five-card Charlie",
    "six_card_charlie": "six-card Charlie",
    "seven_card_charlie": "seven-card Charlie",
}

_NAMED_ENTRIES = {"ranking": HAND_CLASSES, "bonuses": HAND_CLASSES, "side_bets": SIDE_BETS}

_title = partial(about, topic="Title and terms")
_cards = partial(about, topic="The cards")
_dealer = partial(about, topic="The dealer")
_banker = partial(about, topic="A player as banker")
_changing = partial(about, topic="Switching and redrawing")
_play = partial(about, topic="Standing")
_doubling = partial(about, topic="Doubling")
_splitting = partial(about, topic="Splitting")
_surrender = partial(about, topic="Surrender and insurance")
_paying = partial(about, topic="Winning and paying")
_betting = partial(about, topic="Bets and boxes")


def _takes_classes(value: Iterable[HandClass | str]) -> Any:
    return value


def _takes_side_bets(value: Iterable[SideBet | str]) -> Any:
    return value


def _takes_custom_cards(value: Iterable[CustomCard]) -> Any:
    return value


@frozen(kw_only=True, repr=False, cache_hash=True)
class TableRules(RuleValue):
    """The rules of one table. The defaults are the ``BLACKJACK`` preset.

    Change a preset with ``attrs.evolve``. Rules that are malformed or contradictory raise one
    ``InvalidRules`` that names every problem. In a field's name, "21" stands for ``target`` and
    "17" for ``dealer_stands_on``.
    """

    _family = "cardrules"

    name: str = field(default="Blackjack", metadata=_title(Text(), "The game's title. Shown only."))
    terms: Mapping[str, str] = field(
        default=FrozenMap[str, str](),
        metadata=_title(Terms(), "The table's own words for actions and hand classes. Shown only."),
    )

    decks: int | None = field(
        default=6,
        metadata=_cards(
            DECKS,
            "The decks in the shoe, or none for an infinite deck.",
        ),
    )
    penetration: Fraction = field(
        default=Fraction(0),
        converter=takes_ratio,
        metadata=_cards(
            Share(),
            "The share of the shoe that is dealt or burnt before it is reshuffled; 0 shuffles "
            "before every round.",
        ),
    )
    burn_cards: int = field(
        default=0, metadata=_cards(Whole(0, 10_000), "Cards discarded unseen after each shuffle.")
    )
    ranks: tuple[Rank, ...] = field(
        default=STANDARD_DECK,
        converter=takes_ranks,
        metadata=_cards(
            RANKS_OF_A_DECK, "The ranks of one deck, repeated as often as each occurs."
        ),
    )
    points: Mapping[Rank, tuple[int, ...]] = field(
        default=STANDARD_POINTS,
        converter=takes_points,
        metadata=_cards(
            Points(),
            "Each rank's value or two values. A rank that is left out counts as in blackjack.",
        ),
    )
    target: int = field(
        default=21, metadata=_cards(Whole(2, MAX_TOTAL), "The highest total that does not bust.")
    )
    half_points: bool = field(
        default=False,
        metadata=_cards(
            Flag(),
            "Cards can count a half. In Python every point and total is then a number of halves, "
            "so 7½ is 15.",
        ),
    )
    ace_points: Mapping[int, tuple[int, ...]] = field(
        default=FrozenMap[int, tuple[int, ...]](),
        converter=takes_points,
        metadata=_cards(
            AcePoints(),
            "What an ace counts in a hand of at least so many cards, where that is not its points.",
        ),
    )
    two_aces_total: int | None = field(
        default=None,
        metadata=_cards(
            OrNone(Whole(2, MAX_TOTAL)),
            "What a hand of exactly two aces counts; none adds them up as usual.",
        ),
    )
    cards_dealt: int = field(
        default=2, metadata=_cards(Whole(1, 2), "The cards that each box is dealt before play.")
    )
    max_hand_cards: int | None = field(
        default=None,
        metadata=_cards(_CARD_COUNT, "A hand of this many cards stands, the dealer's too."),
    )
    custom_cards: tuple[CustomCard, ...] = field(
        default=(),
        converter=_takes_custom_cards,
        metadata=_cards(
            Entries(CustomCard, {}, most=MAX_CUSTOM_CARDS),
            "Labelled cards that each deck holds besides its ranks, such as jokers.",
        ),
    )

    dealer_stands_on: int = field(
        default=17,
        converter=takes_total,
        metadata=_dealer(Whole(2, MAX_TOTAL), "The total on which the dealer stops drawing."),
    )
    dealer_hits_soft_17: bool = field(
        default=False, metadata=_dealer(Flag(), "The dealer draws to that total when it is soft.")
    )
    dealer_up_cards: int = field(
        default=1,
        metadata=_dealer(Whole(0, 2), "How many of the dealer's first cards lie face up."),
    )
    hole_card: Literal["peek", "peek_ace", "no_peek", "none"] = field(
        default="peek",
        metadata=_dealer(
            Choice("peek", "peek_ace", "no_peek", "none"),
            "The dealer checks for a natural before play, checks under an ace only, does not "
            "check, or takes no second card until the players have played.",
        ),
    )
    dealer_natural_takes: Literal["all", "original"] = field(
        default="all",
        metadata=_dealer(
            Choice("all", "original"),
            "A dealer's natural takes every stake, or at most each bettor's opening bet on a box.",
        ),
    )
    dealer_pushes_on: int | None = field(
        default=None,
        metadata=_dealer(
            OrNone(Whole(3, 2 * MAX_TOTAL)), "A dealer's bust on this total pushes plain totals."
        ),
    )

    banker_chooses: bool = field(
        default=False,
        metadata=_banker(
            Flag(), "A player who holds the bank chooses when to draw. The house never does."
        ),
    )
    banker_min_stand_total: int = field(
        default=0,
        converter=takes_total,
        metadata=_banker(
            Whole(0, MAX_TOTAL), "The lowest total on which a choosing banker may stand; 0 for any."
        ),
    )
    banker_stops_on: int | None = field(
        default=None,
        converter=takes_total_or_none,
        metadata=_banker(
            OrNone(Whole(2, MAX_TOTAL)), "A choosing banker stops unasked on this total or more."
        ),
    )
    banker_compares_early: bool = field(
        default=False,
        metadata=_banker(
            Flag(),
            "A choosing banker who could stand may settle one box, and go on against the rest.",
        ),
    )
    bank_passes: Literal["never", "in_turn", "to_top_class"] = field(
        default="never",
        metadata=_banker(
            Choice("never", "in_turn", "to_top_class"),
            "After a round the bank stays, goes to the next player, or goes to the first owner "
            "whose unsplit hand won with the top class that both sides can hold.",
        ),
    )

    switch_second_cards: bool = field(
        default=False,
        metadata=_changing(
            Flag(), "Before playing a bet's two boxes, the owner may exchange their second cards."
        ),
    )
    redraw_on: tuple[int, ...] = field(
        default=(),
        converter=takes_totals,
        metadata=_changing(
            Totals(),
            "The hard totals on which a box may discard its two cards for two more, once.",
        ),
    )

    min_stand_total: int = field(
        default=0,
        converter=takes_total,
        metadata=_play(
            Whole(0, MAX_TOTAL), "The lowest total on which a player may stand; 0 for any."
        ),
    )
    auto_stand: Literal["any_21", "hard_21", "never"] = field(
        default="any_21",
        metadata=_play(
            Choice("any_21", "hard_21", "never"),
            "When a hand that makes the target stands by itself.",
        ),
    )
    first_ace_gets_one_card: bool = field(
        default=False,
        metadata=_play(
            Flag(), "In a one-card deal, a first card that is an ace gets one more card at most."
        ),
    )

    max_doubles: int = field(
        default=1, metadata=_doubling(Whole(0, 20), "Doubles per hand; 0 turns doubling off.")
    )
    double_on: tuple[int, ...] | None = field(
        default=None,
        converter=takes_totals_or_none,
        metadata=_doubling(
            OrNone(Totals(), "any"), "The totals that may double. A soft 19 is 19, not 9."
        ),
    )
    double_max_cards: int | None = field(
        default=2, metadata=_doubling(_CARD_COUNT, "The most cards on which a hand may double.")
    )
    double_after_split: bool = field(
        default=True, metadata=_doubling(Flag(), "A split hand may double.")
    )
    hit_after_double: bool = field(
        default=False, metadata=_doubling(Flag(), "A doubled hand may go on drawing.")
    )
    double_after_hit: bool = field(
        default=True, metadata=_doubling(Flag(), "A hand that has hit may still double.")
    )
    max_double_bets: int | None = field(
        default=None,
        metadata=_doubling(
            OrNone(MULTIPLE),
            "A double adds from one bet up to this many, and no more than the double before it; "
            "none adds the hand's present stake.",
        ),
    )
    double_for_less: bool = field(
        default=False,
        metadata=_doubling(Flag(), "The owner may add any amount up to the hand's stake."),
    )
    free_double_on: tuple[int, ...] = field(
        default=(),
        converter=takes_totals,
        metadata=_doubling(Totals(), "The two-card hard totals that double for free."),
    )

    max_hands: int = field(
        default=4, metadata=_splitting(Whole(1, 100), "Hands per box; 1 turns splitting off.")
    )
    split_on: Literal["rank", "value"] = field(
        default="rank",
        metadata=_splitting(Choice("rank", "value"), "What two cards must share to be split."),
    )
    hit_after_split: bool = field(
        default=True, metadata=_splitting(Flag(), "A split hand may draw beyond its second card.")
    )
    resplit_aces: bool = field(
        default=False, metadata=_splitting(Flag(), "Split aces may be split again.")
    )
    hit_split_aces: bool = field(
        default=False, metadata=_splitting(Flag(), "Split aces may draw beyond their second card.")
    )
    double_split_aces: bool = field(
        default=False, metadata=_splitting(Flag(), "Split aces may double.")
    )
    natural_after_split: bool = field(
        default=False, metadata=_splitting(Flag(), "A split hand can be a natural.")
    )
    free_split_on: tuple[Rank, ...] = field(
        default=(),
        converter=takes_ranks,
        metadata=_splitting(Ranks(0, 52, repeats=False), "The ranks whose pairs split for free."),
    )

    surrender: Literal["none", "late", "early"] = field(
        default="none",
        metadata=_surrender(
            Choice("none", "late", "early"),
            "Giving up half the stake. A dealer's natural still takes all of a late surrender.",
        ),
    )
    surrender_against_ace: bool = field(
        default=True,
        metadata=_surrender(Flag(), "A hand may surrender when the dealer shows an ace."),
    )
    surrender_max_cards: int | None = field(
        default=2,
        metadata=_surrender(
            _CARD_COUNT, "The most cards on which an undoubled hand may surrender."
        ),
    )
    surrender_after_split: bool = field(
        default=False, metadata=_surrender(Flag(), "An undoubled split hand may surrender.")
    )
    surrender_after_double: bool = field(
        default=False,
        metadata=_surrender(
            Flag(),
            "Rescue: where surrender is offered, any doubled hand may give up half its stake.",
        ),
    )
    insurance: bool = field(
        default=False,
        metadata=_surrender(Flag(), "Insurance is offered when the dealer shows an ace."),
    )
    insurance_pays: Fraction = field(
        default=Fraction(2),
        converter=takes_ratio,
        metadata=_surrender(Ratio(), "What insurance pays."),
    )

    win_pays: Fraction = field(
        default=Fraction(1),
        converter=takes_ratio,
        metadata=_paying(Ratio(), "What a win pays if the hand is in no class of the ranking."),
    )
    natural_pays: Fraction = field(
        default=Fraction(3, 2),
        converter=takes_ratio,
        metadata=_paying(Ratio(), "What a natural pays."),
    )
    natural_collects: int = field(
        default=1,
        metadata=_paying(
            MULTIPLE, "A hand that loses to a dealer's natural pays its stake this many times."
        ),
    )
    ranking: tuple[HandClass, ...] = field(
        default=(NATURAL,),
        converter=_takes_classes,
        metadata=_paying(
            Entries(HandClass, HAND_CLASSES), "Hand classes that outrank a plain total, best first."
        ),
    )
    bonuses: tuple[HandClass, ...] = field(
        default=(),
        converter=_takes_classes,
        metadata=_paying(
            Entries(HandClass, HAND_CLASSES),
            "Hand classes that change only what a winning hand is paid.",
        ),
    )
    ties: Ties = field(default="push", metadata=_paying(TIES, "Who takes a tie."))
    natural_ties: Ties | None = field(
        default=None,
        metadata=_paying(OrNone(TIES), "Who takes a tie between two naturals; none follows ties."),
    )

    min_bet: Money = field(
        default=1, converter=takes_amount, metadata=_betting(Amount(), "The smallest opening bet.")
    )
    max_bet: Money | None = field(
        default=None,
        converter=takes_amount_or_none,
        metadata=_betting(OrNone(Amount(), "unlimited"), "The largest opening bet."),
    )
    max_raise: int = field(
        default=0,
        metadata=_betting(
            Whole(0, 100),
            "After seeing a box's first card its owner may add up to this many opening bets; "
            "0 turns raising off.",
        ),
    )
    chip: Money | None = field(
        default=None,
        converter=takes_amount_or_none,
        metadata=_betting(
            OrNone(Amount()),
            "Stakes are multiples of this, and whatever is paid back rounds down to it.",
        ),
    )
    max_boxes: int = field(default=7, metadata=_betting(Whole(1, 100), "Boxes at the table."))
    max_boxes_per_player: int = field(
        default=3, metadata=_betting(Whole(1, 100), "Boxes that one player may own.")
    )
    boxes_per_bet: int = field(
        default=1,
        metadata=_betting(
            Whole(1, 100), "The boxes that one bet opens, each with the same stakes."
        ),
    )
    max_back_bets: int = field(
        default=0, metadata=_betting(Whole(0, 100), "Other players who may bet behind a box.")
    )
    face_down: bool = field(
        default=False,
        metadata=_betting(
            Flag(), "The hand-held game: the cards of a box's deal are hidden from the others."
        ),
    )
    face_down_draws: Literal["none", "doubles", "all"] = field(
        default="none",
        metadata=_betting(
            Choice("none", "doubles", "all"),
            "Which later cards a face-down game hides too. A double then turns nothing over.",
        ),
    )
    side_bets: tuple[SideBet, ...] = field(
        default=(),
        converter=_takes_side_bets,
        metadata=_betting(Entries(SideBet, SIDE_BETS), "The side bets on offer."),
    )

    def __attrs_post_init__(self) -> None:
        for key, ready_made in _NAMED_ENTRIES.items():
            given = getattr(self, key)
            if isinstance(given, list | tuple) and isinstance(self.terms, Mapping):
                entries = [name_called(each, self.terms, ready_made) or each for each in given]
                self._set({key: entries})
        self._set(known := known_totals(self))
        self._check("invalid rules", [*CONTRADICTIONS, partial(whole_point_totals, known=known)])
        if self.half_points:
            self._set(as_counted(field_values(self)))

    def __repr__(self) -> str:
        return self._repr_with(changed_fields(self) | low_totals(self))

    def points_of(self, card: Card | str) -> tuple[int, ...]:
        """The values of an ordinary or custom card, lowest first, before any ``ace_points``."""
        card, custom = to_card(card), [each.card for each in self.custom_cards]
        if card.label is not None and card not in custom:
            raise unknown_custom_card(card, custom)
        return points_of(self, card)

    def pay_for(self, hand_class: HandClass) -> Fraction:
        """The ratio that a hand class pays here: ``natural_pays`` for a natural, else its own."""
        return self.natural_pays if hand_class == NATURAL else hand_class.pays

    def collected_by(self, hand_class: HandClass) -> int:
        """The multiple that a dealer in this class collects: ``natural_collects``, or its own."""
        return self.natural_collects if hand_class == NATURAL else hand_class.collects

    def term(self, word: str | HandClass, language: LanguageLike = "en") -> str:
        """This table's word for an action, a hand class or a side bet's name.

        The house's own ``terms`` stay as they are in every language. A preset's are translated.
        """
        name = word.name if isinstance(word, HandClass) else str(word)
        if name == "accept" and name not in self.terms and "follow" in self.terms:
            name = "follow"  # FOLLOW is the same action.
        if own := self.terms.get(name):
            return language_of(language).name(own, f"term for {name}")
        return language_of(language).name(_STANDARD_TERMS.get(name) or name.replace("_", " "))


def name_called(word: object, terms: Mapping[Any, object], names: Collection[str]) -> str | None:
    """The one name that a table with these terms shows as this word: "natural" for "pontoon"."""
    if not isinstance(word, str) or word in names:
        return None
    shown = {name: terms.get(name) or _STANDARD_TERMS.get(name) for name in names}
    found = [
        name
        for name, term in shown.items()
        if isinstance(term, str) and term.casefold() == word.strip().casefold()
    ]
    return found[0] if len(found) == 1 else None


def require_rules(rules: object) -> TableRules:
    if not isinstance(rules, TableRules):
        raise InvalidRules(
            "not_rules",
            other_family(rules)
            or f"{quoted(rules)} is not a TableRules: pass a preset such as BLACKJACK, "
            "or load_rules(path)",
        )
    return rules
