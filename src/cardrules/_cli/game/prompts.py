"""The questions that the game asks, and its help."""

from rich.text import Text

from cardrules import (
    Action,
    Card,
    InvalidBet,
    Option,
    TableRules,
    TurnKind,
    View,
    baccarat,
    format_money,
    format_ratio,
    options,
    score,
)
from cardrules._captions import points
from cardrules._cli.common.answers import QUIT_KEY, as_typed, example_bet, smallest_bet
from cardrules._cli.common.terminal import line
from cardrules._cli.game.moves import action_keys, is_offer
from cardrules._cli.game.seats import is_multiplayer
from cardrules._values.wording import capitalised

KEY_STYLE = "bold cyan"
SIT_OUT = "pass"


def bet_choices(view: View, bets: str) -> list[Text]:
    """What can be done between rounds. ``bets`` is what Enter would bet, which may be nothing."""
    if not bets:
        return _between_rounds(view, _choice("Enter", "sit out"))
    boxes = view.rules.boxes_per_bet
    each = f" on each of {boxes} boxes" if boxes > 1 else ""
    choices = [_choice("Enter", f"bet {bets}{each}"), _choice("AMOUNT", "new bet")]
    choices += [_choice(SIT_OUT, "sit out")] if is_multiplayer(view) else []
    return _between_rounds(view, *choices)


def coup_choices(view: baccarat.View, bets: str) -> list[Text]:
    """What can be done before a coup. ``bets`` is what Enter would bet, which may be nothing."""
    no_bet = "sit out" if is_multiplayer(view) else "free coup"
    choices = [
        _choice("Enter", f"bet {bets}" if bets else no_bet),
        _choice("WAGER AMOUNT", "new bet"),
    ]
    return _between_rounds(view, *choices, *[_choice(SIT_OUT, no_bet)] * bool(bets))


def banker_choices(view: View, covers_a_bet: bool) -> list[Text]:
    if covers_a_bet:
        return _between_rounds(
            view, _choice("Enter", "deal"), _choice("bank NAME", "pass the bank")
        )
    return _between_rounds(
        view,
        line("your bank cannot cover the smallest bet."),
        _choice("Enter", "pass the bank"),
        _choice("buy in AMOUNT", "keep it"),
    )


def why_no_bet(refusal: InvalidBet) -> str:
    """Tell a player why even the smallest bet would be refused."""
    if refusal.code == "bank_too_small":
        return "The bank can cover no more bets in this round."
    if refusal.code == "too_many_boxes":
        return "No box is free in this round."
    return "You cannot cover the smallest bet. Type buy in AMOUNT for more."


def pass_keyboard_choices(player: str) -> list[Text]:
    request = line(f"Pass the keyboard to {player}, and look away.", "bold yellow")
    return [request, _choice("Enter", "show my cards"), _quit()]


def action_choices(view: View) -> list[Text]:
    """The legal actions, each with its key and its price."""
    keys = action_keys(view)
    legal = [option for option in options(view) if option.refusal is None]
    if is_offer(view):
        choices = _offer(view, next(each for each in legal if each.action is not Action.DECLINE))
    else:
        choices = [choice for each in legal for choice in _play(view, each, keys[each.action])]
    return [*_player_label(view), *choices, _choice("?", "hint"), _quit()]


def _between_rounds(view: View | baccarat.View, *choices: Text) -> list[Text]:
    return [*_player_label(view), *choices, _choice("?", "help"), _quit()]


def _player_label(view: View | baccarat.View) -> list[Text]:
    return [line(f"{view.player}:", "bold yellow")] if is_multiplayer(view) else []


def _offer(view: View, option: Option) -> list[Text]:
    assert view.turn
    if view.turn.kind is TurnKind.RAISE:
        most, question = format_money(option.cost), line(f"{capitalised(option.label)}?")
        answers = _choice("y", f"by {most}"), _choice("AMOUNT", "by less"), _choice("n", "no")
        return [question, *answers]
    question = line(f"{capitalised(_priced(option))}{_offer_details(view)}?")
    return [question, _choice("y", "yes"), _choice("n", "no")]


def _play(view: View, option: Option, key: str) -> list[Text]:
    if option.box is not None:
        owner = view.boxes[option.box].owner
        return [_choice(f"{key} {option.box + 1}", f"{option.label} with {owner}")]
    choices = [_choice(key, _priced(option))]
    if view.rules.max_double_bets and option.least and option.least < option.cost:
        span = f"{format_money(option.least)} to {format_money(option.cost)}"
        choices.append(_choice(f"{key} AMOUNT", f"for {span}"))
    return choices


def _priced(option: Option) -> str:
    if option.cost:
        return f"{option.label} for {format_money(option.cost)}"
    adds_a_stake = option.action in (Action.DOUBLE, Action.SPLIT)
    return f"{option.label} free" if adds_a_stake else option.label


def _offer_details(view: View) -> str:
    assert view.turn
    rules, kind = view.rules, view.turn.kind
    if kind is TurnKind.SWITCH:
        one, other = (box.hands[0].cards for box in view.boxes[view.turn.box :][:2])
        return f", making {_total(rules, one[0], other[1])} and {_total(rules, other[0], one[1])}"
    if kind is TurnKind.REDRAW:
        return ", for two new cards"
    if kind is TurnKind.INSURANCE:
        return f", at {format_ratio(rules.insurance_pays)}"
    return " before the dealer peeks" if kind is TurnKind.EARLY_SURRENDER else ""


def _total(rules: TableRules, *cards: Card | None) -> str:
    return points(rules, score(rules, [card for card in cards if card]))


def _choice(key: str, meaning: str) -> Text:
    return Text.assemble(line(f"[{key}]", KEY_STYLE), line(f" {meaning}"))


def _quit() -> Text:
    return _choice(QUIT_KEY, "quit")


def help_rows(view: View) -> list[tuple[str, str]]:
    """What can be typed at this table, and what it does."""
    rules = view.rules
    least = format_money(smallest_bet(rules))
    boxes = rules.boxes_per_bet
    rows = [(least, "Bet on one box" if boxes == 1 else f"Bet that on each of {boxes} boxes")]
    if min(rules.max_boxes, rules.max_boxes_per_player) >= 2 * boxes:
        rows.append((f"{least} {least}", f"Bet on {'several' if boxes == 1 else 2 * boxes} boxes"))
    if rules.side_bets:
        offered = ", ".join(as_typed(bet.name) for bet in rules.side_bets)
        rows.append((example_bet(rules), f"Add a side bet to a box: {offered}"))
    if rules.insurance:
        rows.append((f"{rules.term(Action.INSURE)} AMOUNT", "Take less than full insurance"))
    if rules.max_raise:
        rows.append((f"{rules.term('raise')} AMOUNT", "Add to your bet, on seeing your first card"))
    if rules.max_double_bets:
        rows.append((f"{rules.term(Action.DOUBLE)} AMOUNT", "Add less than the most"))
    elif rules.double_for_less:
        rows.append((f"{rules.term(Action.DOUBLE)} AMOUNT", "Add less than the whole stake"))
    if rules.banker_compares_early and is_multiplayer(view):
        rows.append((f"{rules.term('compare')} BOX", "As banker, settle one box now"))
    if is_multiplayer(view):
        rows.append((SIT_OUT, "Sit a round out"))
        rows.append(("bank NAME", "Give the bank to a player or the house, between rounds"))
    hint = "hint, ?", "Each action's expected result, in bets"
    return [*rows, hint, *_help_at_any_table(view)]


def coup_help_rows(view: baccarat.View, example: str) -> list[tuple[str, str]]:
    return [
        (example, f"Bet on any of {', '.join(map(as_typed, view.rules.pay_tables))}"),
        ("Enter", "Repeat your last bets"),
        (SIT_OUT, "Watch a coup without a bet"),
        ("", "In the roads, = is a tie, a digit counts ties, o is red and x is blue"),
        *_help_at_any_table(view),
    ]


def _help_at_any_table(view: View | baccarat.View) -> list[tuple[str, str]]:
    rows = []
    if view.funds_checked:
        rows.append(("buy in AMOUNT", "Add to your bankroll, between rounds"))
        if is_multiplayer(view):
            rows.append(("buy in AMOUNT for NAME", "Add to another player's bankroll"))
    return [
        *rows,
        ("limits", "The table's limits"),
        ("pays", "The pay table"),
        ("rules", "All of the rules"),
        ("record FILE", "Write the last round for `cardrules replay`"),
        (f"quit, {QUIT_KEY}", "Leave the table"),
    ]
