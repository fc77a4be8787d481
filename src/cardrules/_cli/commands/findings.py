"""What ``cardrules simulate`` adds to a report on request, as text and as JSON."""

from typing import TYPE_CHECKING, NamedTuple

from attrs import asdict

from cardrules import InvalidBet, InvalidRules, TableRules, format_money

if TYPE_CHECKING:
    from cardrules.simulation import Counting, Deviation, Report

_DEVIATIONS_SHOWN = 20


class Finding(NamedTuple):
    data: dict[str, object]
    text: str


def risk_of_ruin(report: "Report", bankroll: str) -> Finding:
    low, high = report.risk_of_ruin_range(bankroll)
    try:
        risk = report.risk_of_ruin(bankroll)
        words = f"{risk:.2%}" + f" ({low:.2%} to {high:.2%})" * (low < high)
    except InvalidRules:
        way_out = "play more --rounds, or for a bankroll of few bets add --session-rounds"
        risk, words = None, f"this run only puts it between {low:.2%} and {high:.2%}; {way_out}"
    data: dict[str, object] = {"risk_of_ruin": risk, "risk_of_ruin_range": [low, high]}
    return Finding(data, f"Risk of ever losing a bankroll of {bankroll}: {words}")


def best_ramp(report: "Report", spread: int, bankroll: str) -> Finding:
    heading = f"Best ramp for a spread of {spread}"
    try:
        bet, counting = report.best_ramp(spread=spread, bankroll=bankroll)
    except InvalidBet:
        way_out = "try a wider spread, a larger bankroll or more rounds"
        return Finding({"best_ramp": None}, f"{heading}: none clearly wins in this run; {way_out}")
    ramp = {str(count): multiple for count, multiple in counting.ramp.items()}
    steps = ",".join(f"{count}:{multiple}" for count, multiple in ramp.items())
    wager = "" if isinstance(report.rules, TableRules) else f"{report.main_wager}="
    flags = f"--bet {wager}{format_money(bet)}" + (f" --ramp {steps}" if steps else "")
    return Finding({"best_ramp": {"bet": format_money(bet), "ramp": ramp}}, f"{heading}: {flags}")


def indices_played(counting: "Counting") -> Finding:
    deviations, insure_from = counting.deviations, counting.insure_from
    lines = [
        "Indices, the most valuable first:",
        "  never insure" if insure_from is None else f"  insure from {float(insure_from):+g}",
        *(f"  {_in_words(deviation)}" for deviation in deviations[:_DEVIATIONS_SHOWN]),
    ]
    if (others := len(deviations) - _DEVIATIONS_SHOWN) > 0:
        lines.append(f"  and {others} more, which --json lists")
    data = {
        "insure_from": None if insure_from is None else float(insure_from),
        "deviations": [asdict(deviation) for deviation in deviations],
    }
    return Finding({"indices": data}, "\n".join(lines))


def _in_words(deviation: "Deviation") -> str:
    when = "always"
    if deviation.at_least is not None:
        when = f"from {deviation.at_least:+}"
    elif deviation.at_most is not None:
        when = f"at {deviation.at_most:+} or less"
    plays = " or else ".join(deviation.actions)
    return f"{deviation.hand} against {deviation.dealer}: {plays} {when}"
