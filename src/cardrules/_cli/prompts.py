"""The questions that the game asks, and its help."""

from rich.text import Text

from cardrules import (
    Action,
    Option,
    TableRules,
    TurnKind,
    View,
    format_money,
    format_ratio,
    options,
)
from cardrules._cli.answers import QUIT_KEY, action_keys, as_typed, example_bet, smallest_bet
from cardrules._cli.terminal import line
from cardrules._values.wording import capitalised

KEY_STYLE = "bold cyan"


def bet_choices(bets: str) -> list[Text]:
    """What can be done between rounds. ``bets`` is what Enter would bet."""
    return [
        _choice("Enter", f"bet {bets}"),
        _choice("AMOUNT", "new bet"),
        _choice("?", "help"),
        _quit(),
    ]


def action_choices(view: View) -> list[Text]:
    """The legal actions, each with its key and its price."""
    assert view.turn
    keys = action_keys(view)
    legal = [option for option in options(view) if option.refusal is None]
    if view.turn.kind is TurnKind.PLAY:
        choices = [_choice(keys[option.action], _priced(option)) for option in legal]
    else:
        offer = next(option for option in legal if option.action is not Action.DECLINE)
        question = f"{capitalised(_priced(offer))}{_terms_of_offer(view.rules, view.turn.kind)}?"
        choices = [line(question), _choice("y", "yes"), _choice("n", "no")]
    return [*choices, _choice("?", "hint"), _quit()]


def _priced(option: Option) -> str:
    if option.cost:
        return f"{option.label} for {format_money(option.cost)}"
    is_raise = option.action in (Action.DOUBLE, Action.SPLIT)
    return f"{option.label} free" if is_raise else option.label


def _terms_of_offer(rules: TableRules, kind: TurnKind) -> str:
    if kind is TurnKind.INSURANCE:
        return f", at {format_ratio(rules.insurance_pays)}"
    return " before the dealer peeks" if kind is TurnKind.EARLY_SURRENDER else ""


def _choice(key: str, meaning: str) -> Text:
    return Text.assemble(line(f"[{key}]", KEY_STYLE), line(f" {meaning}"))


def _quit() -> Text:
    return _choice(QUIT_KEY, "quit")


def help_rows(rules: TableRules) -> list[tuple[str, str]]:
    """What can be typed at this table, and what it does."""
    least = format_money(smallest_bet(rules))
    rows = [(least, "Bet on one box")]
    if min(rules.max_boxes, rules.max_boxes_per_player) > 1:
        rows.append((f"{least} {least}", "Bet on several boxes"))
    if rules.side_bets:
        offered = ", ".join(as_typed(bet.name) for bet in rules.side_bets)
        rows.append((example_bet(rules), f"Add a side bet to a box: {offered}"))
    if rules.insurance:
        rows.append((f"{rules.term(Action.INSURE)} AMOUNT", "Take less than full insurance"))
    if rules.double_for_less:
        rows.append((f"{rules.term(Action.DOUBLE)} AMOUNT", "Add less than the whole stake"))
    return [
        *rows,
        ("hint, ?", "Each action's expected result, in bets"),
        ("limits", "The table's limits"),
        ("pays", "The pay table"),
        ("rules", "All of the rules"),
        ("buy in AMOUNT", "Add to your bankroll, between rounds"),
        ("record FILE", "Write the last round for `cardrules replay`"),
        (f"quit, {QUIT_KEY}", "Leave the table"),
    ]
