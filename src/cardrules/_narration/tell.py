"""A refusal, as a sentence for the player."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from cardrules._engine.round.legal_actions import Refusal
from cardrules._judging.cover import most_collected
from cardrules._rules.scoring import total_in_words
from cardrules._rules.side_bet import MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import CardRulesError, IllegalAction
from cardrules._values.language import Language, LanguageLike, Message, language_of, messages
from cardrules._values.money import format_money
from cardrules._values.wording import printable, quoted

_TOO_LOW = messages("You cannot {action} on {total}: this table needs {totals}.")
_AFTER_A_DOUBLE = messages("You cannot {action} once you have chosen to {double}.")
_AFTER_A_SPLIT = messages("You cannot {action} after a split.")
_ON_SPLIT_ACES = messages("You cannot {action} on split aces.")
_TOO_MANY_CARDS = messages("You cannot {action} on more than {count} cards.")
_NO_SUCH_BET = messages("This table does not offer that bet.")
_NO_ROOM = messages("The table has no room for that.")

_SENTENCES: Mapping[str, tuple[Message, ...]] = {
    "invalid_amount": messages(
        "Give an amount above 0, such as 10 or 7.50, with no thousands separator."
    ),
    "invalid_player": messages("A name must have from 1 to {count} characters."),
    "no_bets": messages("Nobody has placed a bet."),
    "nothing_to_rebet": messages("There is no bet to repeat."),
    "unknown_player": messages("{player} is not at this table."),
    "insufficient_funds": messages(
        "You cannot pay {amount} for {wager}: you have {limit} to spare.",
        "You cannot cover {amount}, as the bank can collect {multiple} times a stake: "
        "the most is {limit}.",
        "You cannot cover {amount} on each of {boxes} boxes: the most is {limit}.",
        "You cannot cover {amount}: the most is {limit}.",
    ),
    "bank_too_small": messages("{player}'s bank cannot cover {amount}: the most is {limit}."),
    "banker_bets": messages("You hold the bank, so you cannot bet."),
    "below_minimum": messages(
        "The least that you can stake on {wager} is {limit}.",
        "The least that you can stake is {limit}.",
    ),
    "above_maximum": messages(
        "The most that you can stake on {wager} is {limit}.",
        "The most that you can stake is {limit}.",
    ),
    "not_in_chips": messages("A stake must be a multiple of {limit}."),
    "amount_not_open": messages("You cannot choose the amount: it is {limit}."),
    "too_many_boxes": messages(
        ("There is room for only {count} box.", "There is room for only {count} boxes.")
    ),
    "too_many_back_bets": messages("There is no room for a bet behind {owner}."),
    "behind_own_box": messages("You cannot bet behind your own box."),
    **dict.fromkeys(["unknown_side_bet", "unknown_wager"], _NO_SUCH_BET),
    **dict.fromkeys(["too_many_players", "too_many_bets", "too_many_calls"], _NO_ROOM),
    "unknown_action": messages("That is not one of your choices."),
    "no_round": messages("Wait for the cards to be dealt."),
    "round_in_progress": messages("Wait for this round to end."),
    "out_of_turn": messages("It is {waiting_for}'s turn."),
    "stale_step": messages("The table has moved on: look at it again."),
    "wrong_turn_kind": messages("That is not one of your choices now."),
    "box_not_open": messages("That box is not open to compare."),
    "shoe_exhausted": messages("The shoe has run out of cards."),
    "not_offered": messages("This table does not allow that."),
    **dict.fromkeys(["min_stand_total", "banker_min_stand_total", "double_on"], _TOO_LOW),
    **dict.fromkeys(["hit_after_double", "surrender_after_double"], _AFTER_A_DOUBLE),
    **dict.fromkeys(["hit_split_aces", "double_split_aces"], _ON_SPLIT_ACES),
    **dict.fromkeys(["double_max_cards", "surrender_max_cards"], _TOO_MANY_CARDS),
    **dict.fromkeys(
        ["hit_after_split", "double_after_split", "surrender_after_split"], _AFTER_A_SPLIT
    ),
    "max_doubles": messages(
        ("You can {action} only once on a hand.", "You can {action} only {count} times on a hand.")
    ),
    "double_after_hit": messages("You cannot {action} once you have chosen to {hit}."),
    "not_a_pair": messages("You need a pair to {action}."),
    "max_hands": messages("A box can have only {count} hands."),
    "resplit_aces": messages("You cannot {action} aces again."),
    "surrender_against_ace": messages("You cannot {action} against an ace."),
    "redraw_on": messages("You need a hard {totals} to {action}."),
    "hand_over": messages("This hand is over."),
}
_OTHERWISE = messages("The table cannot do that.")
_LIMITS_ON_TOTALS = "min_stand_total", "banker_min_stand_total", "double_on", "redraw_on"
_ACCEPTING = {"banker_min_stand_total": "compare", "redraw_on": "redraw"}


def tell(error: CardRulesError | Refusal, language: LanguageLike = "en") -> str:
    """An error or an option's refusal, as a sentence for the player who was refused.

    An error that no player can cause, such as a wrong argument, gets a general sentence.
    ``str(error)`` stays English, for the programmer.

    >>> from cardrules import PONTOON, Shoe, deal, new_table, why_not
    >>> table = deal(new_table(PONTOON, shoe=Shoe.stacked("KS 2H 4D 3C")), {"ann": 10})
    >>> tell(why_not(table, "stick"))
    'You cannot stick on 14: this table needs 15.'
    """
    if not isinstance(error, CardRulesError | Refusal):
        raise IllegalAction(
            "not_an_error",
            f"{quoted(error)} is not a refusal: pass a CardRulesError, or an option's refusal",
        )
    catalogue = language_of(language)
    values = _amounts_and_names(error.details, catalogue)
    if isinstance(error._rules, TableRules):
        values |= _in_the_tables_words(error.code, error.details, error._rules, catalogue)
    if error._rules and (wager := error.details.get("wager", MAIN)) != MAIN:
        values["wager"] = error._rules.term(wager, catalogue)
    return printable(catalogue.say(*_SENTENCES.get(error.code, ()), *_OTHERWISE, **values))


def _amounts_and_names(details: Mapping[str, Any], language: Language) -> dict[str, object]:
    values: dict[str, object] = {
        key: details.get(key) for key in ("player", "owner", "waiting_for")
    }
    for key in "amount", "limit":
        if isinstance(details.get(key), int | Fraction):
            values[key] = format_money(details[key], language)
    if isinstance(details.get("limit"), int):
        values["count"] = details["limit"]
    return values


def _in_the_tables_words(
    code: str, details: Mapping[str, Any], rules: TableRules, language: Language
) -> dict[str, object]:
    values: dict[str, object] = {word: rules.term(word, language) for word in ("hit", "double")}
    if action := details.get("action"):
        word = _ACCEPTING.get(code, action) if action is Action.ACCEPT else action
        values["action"] = rules.term(word, language)
    elif rules.boxes_per_bet > 1:
        values["boxes"] = rules.boxes_per_bet
    if most_collected(rules) > 1:
        values["multiple"] = most_collected(rules)
    if code in _LIMITS_ON_TOTALS:
        needed = details["limit"] if isinstance(details["limit"], tuple) else [details["limit"]]
        values["totals"] = language.any_of(total_in_words(rules, each) for each in needed)
        values["total"] = total_in_words(rules, details["total"])
    return values
