"""The lookup tables that the kernel plays by.

Hands, dealer's hands, chart columns and verdicts are array indexes. Money is in whole numbers,
so that it is exact and chips round as they do on the engine.
"""

from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules._values.cards import CARDS, MAX_CUSTOM_CARDS

Array: TypeAlias = NDArray[Any]

NO_CARD = len(CARDS) + MAX_CUSTOM_CARDS
"""What an empty shoe deals. It leads to a void hand, so no other code has to check for it."""

# The hands with fixed indexes. The first two are the dealer's too.
VOID_HAND, EMPTY_HAND, EMPTY_SPLIT_HAND, EMPTY_ALTERED_HAND = range(4)
# The verdicts with fixed indexes.
UNDECIDED, VOID, SPARED, INSURANCE_LOST, INSURANCE_WON = range(5)
# What a hand does next. One that has ENDED is over at once; one with NO_CHOICE, on its turn.
# From STAND on, these are in the order of an agent's actions.
ENDED, NO_CHOICE, STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE, ACCEPT = range(10)
# What an agent is asked, numbered as it observes them.
PLAY, INSURANCE, EARLY_SURRENDER, OVER, RAISE, SWITCH, REDRAW = range(7)

# A level is an index into the run's opening bets, which are sorted from the smallest up.
SIT_OUT = -1
NO_LIMIT = 2**62
CANNOT_DOUBLE = 2
"""Added to whether a hand may split, to give its *choices*. Only a bankroll can cause it."""

# The groups of cards that a side bet can look at, each named as in ``looks_at``.
FIRST_TWO, FIRST_TWO_AND_UP_CARD, EACH_WITH_UP_CARD, UP_CARD = range(4)
FIRST_THREE, FINAL_HAND, DEALER_HAND = range(4, 7)

ROW = NO_CARD + 1
"""Room for every card and ``NO_CARD``."""

# Numbers are unsigned, which spares the kernel the check for a negative index.
HAND = np.dtype(
    [
        ("doubled", np.uint16),
        ("surrendered", np.uint16),
        ("certain", np.uint16, 2),  # By natural_possible: the verdict once finished, or UNDECIDED.
        ("doubles_free", bool),
        ("splits_free", bool),
        ("ended", bool),
        ("natural", bool),
    ]
)
DEALER = np.dtype([("draws", bool), ("natural", bool)])
# The dealer's face-up cards. Each field is that of the judge's Showing.
COLUMN = np.dtype([("natural_possible", bool), ("natural_known", bool), ("offers_insurance", bool)])
VERDICT = np.dtype(
    [("per_real", np.int64), ("per_free", np.int64), ("outcome", np.uint8), ("capped", bool)],
    align=True,
)


class Plays(NamedTuple):
    """The strategy. A band is a range of counts, as in ``_counts.bands``.

    For an agent these say what is open. A move with a choice then has a bit for each legal action.
    """

    move: Array  # By [chart, column, choices, hand].
    surrenders_early: Array  # By [column, hand], as are the next two.
    redraws: Array
    switch_values: Array  # Linked boxes switch if that makes the sum of these greater.
    raises: Array  # By the box's and the dealer's first cards.
    chart_at: Array  # By band.
    insure_from: int  # The lowest band in which to insure.
    deviates: bool


class Bets(NamedTuple):
    level_at: Array  # By [band, step].
    amount: Array  # By level: on each box.
    at_risk: Array  # By level: what the bankroll must hold.
    insurance: Array  # By [level, raised].
    side_stake: Array  # By side bet.
    side_bets_from: Array  # By side bet: the lowest band in which it is placed.
    whole_count_at: Array  # By band.
    step_after: Array  # By [step, won].
    bankroll: int  # In the unit of results.
    session_rounds: int
    loss_multiple: int  # The most times that a hand can lose its stake.


class Variations(NamedTuple):
    """How a round departs from that of ordinary blackjack."""

    cards_dealt: int = 2
    max_raise: int = 0
    boxes_per_bet: int = 1
    switches: bool = False
    redraws: bool = False
    double_bets: int = 0  # The bets that a double adds; 0 where it matches the stake.
    hides_doubles: bool = False
    hides_hits: bool = False
    chooses_bets: bool = False  # A wager may be skipped, or depends on more than the count.
    has_bankroll: bool = False
    asks: bool = False  # An agent decides, in place of the strategy. This must come last.


class SideBets(NamedTuple):
    """A state machine reads each group of cards, and ends on the lines that those cards allow.

    A set of lines is a bit mask. The best line is the lowest bit, and the last bit is for no line.
    """

    needs_dealer: Array
    depends_on_play: Array
    start: Array  # The state by [bet, group, may_be_natural]; 0 if the bet ignores the group.
    after: Array  # The state by [state, card]. NO_CARD changes nothing.
    lines: Array  # By state.
    lines_if_natural: Array  # By [bet, dealer_natural].
    verdict: Array  # By [bet, line, line]. Only each_with_up_card can match two different lines.


class Pays(NamedTuple):
    """Stakes are in one unit, and results in a unit ``scale`` times smaller."""

    verdicts: Array
    scale: int
    chip: int  # In the unit of results; 0 for none.
    unit: float  # What the unit of results is worth.


class Wagers(Protocol):
    """The tables that the kernel of every game has."""

    @property
    def bets(self) -> Bets: ...
    @property
    def pays(self) -> Pays: ...


class Lookup(NamedTuple):
    hands: Array
    dealers: Array
    # By [card, hand], the hand that it makes. That order keeps the cards in use close together.
    hand_after: Array
    dealer_after: Array
    against: Array  # By [hand, dealer]: the verdict against the dealer's last hand.
    columns: Array
    column_of: Array  # By the dealer's [first, second] cards.
    plays: Plays
    bets: Bets
    side_bets: SideBets
    pays: Pays
    room_to_split: Array  # By the number of hands in the box.
    dealer_cards_dealt: int
    dealer_up_cards: int
    early_surrender: bool
    face_down: bool
