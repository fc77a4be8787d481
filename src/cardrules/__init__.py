"""The rules of blackjack, Pontoon and their relatives: immutable state, pure transitions.

>>> from cardrules import BLACKJACK, Shoe, deal, new_table
>>> table = deal(new_table(BLACKJACK, shoe=Shoe.stacked("AS 5D KH 6C")), {"ann": 10})
>>> table.bankrolls
{'ann': 15}
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cardrules import effects, events, presets, side_bets
from cardrules._engine.api.deal_and_play import deal, play, rebet
from cardrules._engine.api.hosting import change_rules, new_table, reseed, stack
from cardrules._engine.api.queries import (
    cost,
    default_action,
    legal_actions,
    max_loss,
    view_of,
    why_not,
)
from cardrules._engine.api.seats import buy_in, cash_out, leave, pass_bank, withdraw
from cardrules._engine.api.table import Table
from cardrules._engine.round.legal_actions import Refusal
from cardrules._engine.state.bet import Bet
from cardrules._engine.state.hands import Box, DealerHand, Hand, Turn
from cardrules._engine.state.wagers import Wager
from cardrules._engine.views.view import View
from cardrules._judging.result import Result
from cardrules._rules.conditions import Also, Conditions
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.hand_class import (
    FIVE_CARD_CHARLIE,
    FIVE_CARD_TRICK,
    NATURAL,
    SEVEN_CARD_CHARLIE,
    SIX_CARD_CHARLIE,
    HandClass,
)
from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.shoe import Shoe
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card, Rank, Suit
from cardrules._values.errors import (
    CardRulesError,
    IllegalAction,
    InvalidBet,
    InvalidCard,
    InvalidRecord,
    InvalidRules,
    ShoeExhausted,
    UnsupportedRules,
)
from cardrules._values.language import LANGUAGES
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.outcome import Outcome, Reason
from cardrules.presets import BLACKJACK, PONTOON

# What a game can do without is imported on first use, to keep `import cardrules` quick.
_ON_FIRST_USE = {
    "Option": "_engine.views.options",
    "options": "_engine.views.options",
    "Score": "_judging.score",
    "score": "_judging.score",
    "format_total": "_judging.score",
    "Host": "_engine.api.react",
    "react": "_engine.api.react",
    "apply": "_engine.api.apply",
    "sample_table": "_engine.replay.sampling",
    "narrate": "_narration.narrate",
    "explain": "_narration.explain",
    "prompt": "_narration.prompt",
    "tell": "_narration.tell",
    "review_rules": "_review.review",
    "Record": "_saving.record",
    "record_of": "_saving.record",
    "replay": "_saving.record",
    "dumps": "_saving.saves",
    "loads": "_saving.saves",
    "describe": "_text.description",
    "paytable": "_text.paytable",
    "format_rules": "_text.files",
    "load_rules": "_text.files",
    "parse_rules": "_text.files",
}

if TYPE_CHECKING:
    from cardrules._engine.api.apply import apply
    from cardrules._engine.api.react import Host, react
    from cardrules._engine.replay.sampling import sample_table
    from cardrules._engine.views.options import Option, options
    from cardrules._judging.score import Score, format_total, score
    from cardrules._narration.explain import explain
    from cardrules._narration.narrate import narrate
    from cardrules._narration.prompt import prompt
    from cardrules._narration.tell import tell
    from cardrules._review.review import review_rules
    from cardrules._saving.record import Record, record_of, replay
    from cardrules._saving.saves import dumps, loads
    from cardrules._text.description import describe
    from cardrules._text.files import format_rules, load_rules, parse_rules
    from cardrules._text.paytable import paytable
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'cardrules' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"cardrules.{_ON_FIRST_USE[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "BLACKJACK",
    "FIVE_CARD_CHARLIE",
    "FIVE_CARD_TRICK",
    "LANGUAGES",
    "NATURAL",
    "PONTOON",
    "SEVEN_CARD_CHARLIE",
    "SIX_CARD_CHARLIE",
    "Action",
    "Also",
    "Bet",
    "Box",
    "Card",
    "CardRulesError",
    "Conditions",
    "CustomCard",
    "DealerHand",
    "Hand",
    "HandClass",
    "Host",
    "IllegalAction",
    "InvalidBet",
    "InvalidCard",
    "InvalidRecord",
    "InvalidRules",
    "Money",
    "Option",
    "Outcome",
    "PayLine",
    "Rank",
    "Reason",
    "Record",
    "Refusal",
    "Result",
    "Score",
    "Shoe",
    "ShoeExhausted",
    "SideBet",
    "Suit",
    "Table",
    "TableRules",
    "Turn",
    "TurnKind",
    "UnsupportedRules",
    "View",
    "Wager",
    "apply",
    "buy_in",
    "cash_out",
    "change_rules",
    "cost",
    "deal",
    "default_action",
    "describe",
    "dumps",
    "effects",
    "events",
    "explain",
    "format_money",
    "format_ratio",
    "format_rules",
    "format_total",
    "leave",
    "legal_actions",
    "load_rules",
    "loads",
    "max_loss",
    "narrate",
    "new_table",
    "options",
    "parse_rules",
    "pass_bank",
    "paytable",
    "play",
    "presets",
    "prompt",
    "react",
    "rebet",
    "record_of",
    "replay",
    "reseed",
    "review_rules",
    "sample_table",
    "score",
    "side_bets",
    "stack",
    "tell",
    "view_of",
    "why_not",
    "withdraw",
]
