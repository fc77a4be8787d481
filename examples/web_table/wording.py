"""The page's own words for refusals and questions. What it has none for, the library words."""

from fractions import Fraction

from cardrules import (
    CardRulesError,
    Refusal,
    TableRules,
    View,
    format_money,
    format_ratio,
    format_total,
)

# By error code, to be filled in from the error's details and the table's word for a hit.
REFUSALS = {
    "invalid_amount": "Give an amount above 0, such as 10 or 7.50.",
    "insufficient_funds": "You cannot cover {amount}: the most is {limit}.",
    "bank_too_small": "{player}'s bank cannot cover {amount}: the most is {limit}.",
    "banker_bets": "You hold the bank: give it up to bet.",
    "box_not_open": "That box is not open to compare.",
    "below_minimum": "The least for {wager} is {limit}.",
    "above_maximum": "The most for {wager} is {limit}.",
    "not_in_chips": "Bet a multiple of {limit}.",
    "too_many_back_bets": "There is no more room behind {owner}.",
    "round_in_progress": "Wait for this round to end.",
    "out_of_turn": "It is {waiting_for}'s turn.",
    "stale_step": "The table has moved on.",
    # These stand on a greyed button.
    **dict.fromkeys(["min_stand_total", "banker_min_stand_total"], "Needs {limit} or more"),
    "double_after_hit": "Not after a {hit}",
    "not_a_pair": "Needs a pair",
    "double_on": "Not on {total}",
    **dict.fromkeys(["redraw_on", "hand_over"], "Not on these cards"),
    "max_hands": "At most {limit} hands",
    "max_doubles": "At most {limit} per hand",
    "resplit_aces": "Aces split once",
    "surrender_against_ace": "Not against an ace",
    **dict.fromkeys(["double_max_cards", "surrender_max_cards"], "Up to {limit} cards"),
    **dict.fromkeys(["hit_after_double", "surrender_after_double"], "Not once raised"),
    **dict.fromkeys(["hit_split_aces", "double_split_aces"], "Not on split aces"),
    **dict.fromkeys(
        ["hit_after_split", "double_after_split", "surrender_after_split"], "Not after a split"
    ),
}

# By the kind of turn. Its buttons and their prices come from `options`.
QUESTIONS = {
    "play": "Your turn.",
    "insurance": "Insurance? It pays {insurance_pays} if the {dealer} has {natural}.",
    "early_surrender": "Give up half your stake, before the {dealer} checks for {natural}?",
    "raise": "Will you add to your stake, on this card?",
    "switch": "Will you exchange the second cards of your two boxes?",
    "redraw": "Will you give up both cards, for two more?",
    "bank": "Your turn: play the bank's hand.",
    "follow": "{owner} has put up another stake. Will you follow?",
}


def refusal_text(refusal: CardRulesError | Refusal, rules: TableRules) -> str:
    if refusal.code not in REFUSALS:
        return str(refusal)
    details = {
        key: format_money(value) if isinstance(value, Fraction) else value
        for key, value in refusal.details.items()
    }
    if wager := details.get("wager"):
        details["wager"] = "this stake" if wager == "main" else f"the {rules.term(wager)} bet"
    if refusal.code.endswith("stand_total"):
        details["limit"] = format_total(rules, refusal.details["limit"])
    if details.get("total") is not None:
        details["total"] = format_total(rules, refusal.details["total"])
    return REFUSALS[refusal.code].format(hit=rules.term("hit"), **details)


def question(view: View) -> str:
    """What the player in turn is asked."""
    assert view.turn
    return QUESTIONS.get(view.turn.kind, "Your turn: {kind}.").format(
        kind=view.rules.term(view.turn.kind),
        owner=view.boxes[view.turn.box].owner,
        dealer="dealer" if view.banker is None else "bank",
        natural=view.rules.term("natural"),
        insurance_pays=format_ratio(view.rules.insurance_pays),
    )
