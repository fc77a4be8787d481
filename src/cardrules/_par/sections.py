"""A sheet's figures as titles, sentences, tables and plots, for any layout."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor, log10, sqrt
from typing import NamedTuple

from cardrules._par.findings import Figure, Findings, Payout, Removals, SideBetOdds
from cardrules._rules.side_bet import MAIN
from cardrules._text.description import describe
from cardrules._text.paytable import paytable
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.wording import capitalised, listed
from cardrules.analysis._chart import Chart
from cardrules.analysis._edges.effects_of_removal import rank_or_name

EXACT, SIMULATED = "exact", "simulated"
_RAREST_PLOTTED = 1e-6
_RAREST_LISTED = 1e-8
_LEAST_SHOWN = 5e-7
"""A smaller effect rounds to 0.0000%."""


class Grid(NamedTuple):
    headings: Sequence[str]
    """They are empty for a list of labels and values."""
    rows: Sequence[Sequence[str]]
    alignment: str
    """``<`` for a column of words, and ``>`` for one of numbers."""


class Plot(NamedTuple):
    title: str
    bars: Mapping[str, float]
    """Each height is a share, by its label."""
    logarithmic: bool = False


class Section(NamedTuple):
    title: str
    remarks: Sequence[str]
    grid: Grid | None = None
    plots: Sequence[Plot] = ()


class Layout(NamedTuple):
    """All that the text and the page show."""

    name: str
    assumptions: str
    headline: Sequence[tuple[str, str, str]]
    """The few figures that a reader wants first, each with its label and its method."""
    sections: Sequence[Section]
    rules_card: str
    chart: Chart | None = None


def layout(found: Findings) -> Layout:
    return Layout(
        name=found.rules.name,
        assumptions=_assumptions(found),
        headline=_headline(found),
        sections=list(_sections(found)),
        rules_card=describe(found.rules),
        chart=found.chart,
    )


def _sections(found: Findings) -> Iterator[Section]:
    yield _summary(found)
    yield _net_results(found)
    if found.averages.classes_paid:
        yield _classes(found)
    yield _rule_worths(found)
    term = found.rules.term
    yield from (wager(f"Side bet: {term(bet.name)}", bet) for bet in found.side_bets)
    if wagers := found.removals.by_card:
        names = ["Main wager" if name == MAIN else capitalised(term(name)) for name in wagers]
        yield effects(found.removals, names)
    if found.notes:
        yield Section("What is simulated or left out", found.notes)
    rows = [(capitalised(hand), ratio) for hand, ratio in paytable(found.rules)]
    yield Section("Pay table", [], Grid(("Hand", "Pays"), rows, "<>"))


def _assumptions(found: Findings) -> str:
    linked = found.rules.boxes_per_bet
    boxes = "one box" if linked == 1 else f"any one of a bet's {linked} boxes"
    return (
        f"The figures are for {boxes} against the house, off the top of a full shoe, without "
        "insurance, and for a bet that is paid whole. Exact figures are for the best play of each "
        "hand's own cards. A simulated figure is followed by ± one standard error."
    )


def _headline(found: Findings) -> list[tuple[str, str, str]]:
    return [
        _row("House edge", found.edge, "%", 3),
        _row("Element of risk", found.element_of_risk, "%", 3),
        _row("Standard deviation", deviation(found.results.variance), "", 3),
        _row("Rounds won", found.results.wins, "%", 2),
    ]


def _summary(found: Findings) -> Section:
    results = found.results
    rows = [_row("House edge", found.edge)]
    if found.chart_edge:
        rows.append(_row("House edge by the chart", found.chart_edge))
    rows += [
        _row("Element of risk", found.element_of_risk),
        _row("Average staked, in bets", found.averages.staked, ""),
        _row("Variance", results.variance, ""),
        _row("Standard deviation, in bets", deviation(results.variance), ""),
        _row("Rounds won", results.wins),
        _row("Rounds level", results.pushes),
        _row("Rounds lost", results.loses),
    ]
    remarks = [
        "The house edge is what the house expects to win, as a share of the opening bet. The "
        "element of risk is that as a share of all that the player stakes."
    ]
    if found.edge.value < -2 * (found.edge.standard_error or 0):
        remarks.append("The edge is below zero: this game favours the player.")
    if found.exposure:
        most_won, most_lost = map(format_money, found.exposure)
        rows.append(("Most that a box can win, in bets", most_won, "upper bound"))
        rows.append(("Most that a box can lose, in bets", most_lost, "upper bound"))
        remarks.append(
            "The most won and lost are for any play, if the shoe has the cards for it. "
            "They leave out side bets."
        )
    return Section("Main wager", remarks, Grid((), rows, "<><"))


def _net_results(found: Findings) -> Section:
    nets = found.results.nets
    listed_nets = {_signed(net): p for net, p in nets.items() if p.value >= _RAREST_LISTED}
    remarks = ["What the player wins or loses on the main wager, in opening bets."]
    if rare := [p.value for p in nets.values() if p.value < _RAREST_LISTED]:
        listed_nets["Others"] = Figure(sum(rare))  # No sample is large enough to hold them.
        remarks.append(f"Each of the others is rarer than one in {1 / _RAREST_LISTED:,.0f}.")
    rows = [(net, shown(p, "%", 6), _one_in(p), _method(p)) for net, p in listed_nets.items()]
    bars = {_signed(net): p.value for net, p in nets.items() if p.value >= _RAREST_PLOTTED}
    return Section(
        "Net result of a round",
        remarks,
        Grid(("Net", "Chance", "One in", ""), rows, ">>><"),
        [Plot("Chance of each net result", bars, logarithmic=True)],
    )


def _classes(found: Findings) -> Section:
    rows = [
        (capitalised(found.rules.term(name)), shown(paid, "%", 6), _one_in(paid), _method(paid))
        for name, paid in found.averages.classes_paid.items()
    ]
    return Section(
        "Hands paid",
        ["How many hands win and are paid as each class, as a share of the rounds."],
        Grid(("Class", "Paid", "One in", ""), rows, "<>><"),
    )


def _rule_worths(found: Findings) -> Section:
    preset, preset_edge, worths, together = found.comparison
    title = "What each rule is worth"
    if not worths:
        return Section(title, [f"No rule that bears on the edge differs from {preset.name}."])
    rows = [
        (*words, "", change)
        if isinstance(change, str)
        else (*words, shown(change, "%", 4, sign="+"), _method(change))
        for *words, change in (*worths, ("All together", "", "", together))
    ]
    remark = (
        f"The preset {preset.name} has an edge of {shown(preset_edge)} ({_method(preset_edge)}). "
        "A rule's worth is this game's edge, less what it would be with that one rule as in the "
        "preset. Rules act on each other, so the worths need not add up."
    )
    return Section(title, [remark], Grid(("Rule", "Preset", "Here", "Worth", ""), rows, "<<<><"))


def wager(title: str, bet: SideBetOdds) -> Section:
    def row(payout: Payout) -> tuple[str, ...]:
        return (
            capitalised(listed(payout.lines, "and")) or ("Loses" if payout.pays else "Void"),
            (format_ratio(Fraction(payout.pays)) if payout.pays else "push")
            if payout.lines
            else "",
            shown(payout.chance),
            shown(bet.return_of(payout), "%", 3, sign="+"),
            shown(bet.variance_of(payout), "", 3),
            _method(payout.chance),
        )

    expected = shown(bet.edge._replace(value=-bet.edge.value), "%", 3, sign="+")
    total = "In all", "", "", expected, shown(bet.variance, "", 3), _method(bet.edge)
    pushes = f" and pushes {shown(bet.pushes)}" if bet.pushes.value else ""
    remarks = [
        f"The house edge is {shown(bet.edge)}, and the bet wins {shown(bet.wins)}{pushes} of the "
        f"time ({_method(bet.edge)}). A line's return is its part in what the bet expects to win."
    ]
    if bet.strategy:
        remarks.append(f"The bet depends on the play. Its figures are for {bet.strategy}.")
    return Section(
        title,
        remarks,
        Grid(
            ("Line", "Pays", "Chance", "Return", "Variance", ""),
            [*map(row, bet.payouts), total],
            "<>>>><",
        ),
    )


def effects(removals: Removals, names: Sequence[str]) -> Section:
    by_rank, by_suit = list(removals.by_rank.values()), list(removals.by_suit.values())
    suits_differ = any(
        abs(effect - of_ranks[rank_or_name(card)]) > _LEAST_SHOWN
        for of_cards, of_ranks in zip(removals.by_card.values(), by_rank, strict=True)
        for card, effect in of_cards.items()
    )
    rows = [
        (capitalised(cards), *(shown(Figure(each[cards]), sign="+") for each in columns), EXACT)
        for columns in [by_rank, *[by_suit] * suits_differ]
        for cards in columns[0]
    ]
    sizes = removals.typical_sizes.values()
    rows.append(("Typical size", *(shown(Figure(size)) for size in sizes), EXACT))
    return Section(
        "Effects of removal",
        [
            "What a bet gains when one card leaves the full shoe. The typical size is the "
            "root mean square over all cards. The larger it is beside a wager's house edge, the "
            "more often a card counter finds that wager in their favour. A bet on pairs or flushes "
            "can also gain from an uneven shoe in ways that no single card shows."
        ],
        Grid(("Card", *names, ""), rows, f"<{'>' * len(names)}<"),
        [
            Plot(f"{name}: effect of each rank", bars)
            for name, bars in zip(names, by_rank, strict=True)
            if max(map(abs, bars.values())) > _LEAST_SHOWN
        ],
    )


def _row(label: str, figure: Figure, unit: str = "%", places: int = 4) -> tuple[str, str, str]:
    return label, shown(figure, unit, places), _method(figure)


def _method(figure: Figure) -> str:
    return EXACT if figure.standard_error is None else SIMULATED


def shown(figure: Figure, unit: str = "%", places: int = 4, sign: str = "") -> str:
    """A simulated figure gets no more places than two digits of its error take."""
    scale = 100 if unit else 1
    if figure.standard_error is None:
        rounded = round(scale * figure.value, places)
        return f"{rounded:{sign * bool(rounded)}z.{places}f}{unit}"
    if error := scale * figure.standard_error:
        places = min(places, max(1 - floor(log10(error)), 0))
    return f"{scale * figure.value:{sign}z.{places}f}{unit} ± {error:.{places}f}{unit}"


def deviation(variance: Figure) -> Figure:
    root, error = sqrt(variance.value), variance.standard_error
    return Figure(root, error and error / (2 * root or 1))


def _one_in(chance: Figure) -> str:
    if chance.value < 1e-9:
        return "over 1 billion" if chance.value > 1e-15 else ""
    rounds = float(f"{1 / chance.value:.3g}")
    return f"{rounds:,.0f}" if rounds >= 100 else f"{rounds:#.3g}"


def _signed(net: Money) -> str:
    text = format_money(net)
    return "+" * (net > 0) + (text.rstrip("0") if "." in text else text)
