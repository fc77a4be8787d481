"""Counting what a run reaches, and naming what it does not."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeVar

from attrs import Factory, define, field, frozen

from cardrules import NATURAL, Action, HandClass, Outcome, Reason, Table, TableRules, events
from cardrules._values.frozen_map import FrozenMap
from cardrules.testing._referee.prizes import Prize, prizes_in, prizes_of

Named = TypeVar("Named", Action, Outcome, Reason)


@frozen
class Coverage:
    """How often a run reached each thing that its rules provide for. It prints as a report."""

    transitions: int
    """The deals, plays and effects that were checked."""
    actions: Mapping[Action, int]
    outcomes: Mapping[Outcome, int]
    reasons: Mapping[Reason, int]
    hand_classes: Mapping[str, int]
    """The wins that were paid as each class of ``ranking`` and ``bonuses``, by its name."""
    pay_lines: Mapping[str, int]
    """The same for side bets, by names such as ``"perfect_pairs: mixed pair"``."""
    longest_game: int = 0
    """The most rounds that were played at one table."""
    payments: Mapping[str, int] = FrozenMap()
    """A host's payments, by name. The run cannot know of one that was never made."""
    _accepting: str = field(default="accept", init=False, repr=False)
    """What ``Action.ACCEPT`` does under these rules, such as "raise"."""

    @property
    def never_reached(self) -> tuple[str, ...]:
        """The name of everything whose count is 0."""
        counts = (pair for counts in self._sections.values() for pair in counts)
        return tuple(dict.fromkeys(name for name, count in counts if not count))

    @property
    def _sections(self) -> dict[str, list[tuple[str, int]]]:
        titles = "actions", "outcomes", "reasons", "hand_classes", "pay_lines", "payments"
        return {
            title: [(self._name(it), count) for it, count in getattr(self, title).items()]
            for title in titles
        }

    def _name(self, counted: object) -> str:
        return self._accepting if counted is Action.ACCEPT else str(counted)

    def __str__(self) -> str:
        lines = [f"{self.transitions:,} transitions, and up to {self.longest_game:,} rounds a game"]
        for title, counts in self._sections.items():
            lines += [title.replace("_", " ").capitalize()] if counts else []
            lines += [f"{count:>8,}  {name}" for name, count in counts]
        return "\n".join([*lines, f"Never reached: {', '.join(self.never_reached) or 'nothing'}"])


@define
class RunTally:
    """What the games of one run have reached so far."""

    transitions: int = 0
    actions: Counter[Action] = Factory(Counter)
    outcomes: Counter[Outcome] = Factory(Counter)
    reasons: Counter[Reason] = Factory(Counter)
    payments: Counter[str] = Factory(Counter)
    wins: dict[TableRules, Counter[Prize]] = Factory(dict)
    """For each set of rules that was dealt."""
    banked: bool = False
    """Whether a player has held the bank."""
    longest_game: int = 0
    answers_of_allows: set[tuple[str, bool]] = Factory(set)
    """The name of each call that ``allows`` was asked about, with each answer that it gave."""

    def count(self, table: Table, rules: TableRules, rounds: int) -> None:
        """Add the call that led to this table, in a game that began with these rules."""
        self.transitions += 1
        self.longest_game = max(self.longest_game, rounds)
        self.banked |= table.banker is not None
        wins = self.wins.setdefault(rules, Counter())
        for event in table.last_events:
            if isinstance(event, events.ActionTaken | events.BankerActed):
                self.actions[event.action] += 1
            elif isinstance(event, events.WagerSettled):
                self.outcomes[event.result.outcome] += 1
                self.reasons[event.result.reason] += 1
                if event.result.reason is Reason.PAYMENT:
                    self.payments[event.result.wager] += 1
                wins.update(prizes_in(event.result))

    def coverage(self) -> Coverage:
        classes: Counter[str] = Counter()
        lines: Counter[str] = Counter()
        for rules, wins in self.wins.items():
            for prize in dict.fromkeys(prizes_of(rules)):
                if isinstance(prize.entry, HandClass):
                    classes[prize.entry.name] += wins[prize]
                elif prize.entry:
                    lines[f"{prize.wager}: {prize.entry.name}"] += wins[prize]

        accepting = sorted({word for it in self.wins for word in _offers(it, banked=self.banked)})
        provided = [it for rules in self.wins for it in _provided_for(rules)]
        provided += [Action.ACCEPT] if accepting else []

        def counted(kind: type[Named], counts: Counter[Named]) -> Mapping[Named, int]:
            due = [it for it in provided if isinstance(it, kind)]
            return FrozenMap((it, counts[it]) for it in kind if counts[it] or it in due)

        reached = Coverage(
            transitions=self.transitions,
            actions=counted(Action, self.actions),
            outcomes=counted(Outcome, self.outcomes),
            reasons=counted(Reason, self.reasons),
            hand_classes=FrozenMap(classes),
            pay_lines=FrozenMap(lines),
            longest_game=self.longest_game,
            payments=FrozenMap(self.payments),
        )
        object.__setattr__(reached, "_accepting", " or ".join(accepting))
        return reached


def _offers(rules: TableRules, *, banked: bool) -> Iterator[str]:
    """Each thing that ``Action.ACCEPT`` can do."""
    if rules.max_back_bets and (rules.max_doubles or rules.max_hands > 1 or rules.max_raise):
        yield "follow"
    if rules.max_raise:
        yield "raise"
    if rules.switch_second_cards:
        yield "switch"
    if rules.redraw_on:
        yield "redraw"
    if banked and rules.banker_chooses and rules.banker_compares_early:
        yield "compare"


def _provided_for(rules: TableRules) -> Iterator[Action | Outcome | Reason]:
    """What these rules switch on. A void round is an accident, and is never counted as missing."""
    natural = NATURAL in rules.ranking
    yield from (Action.HIT, Action.STAND, Outcome.WIN, Outcome.LOSE, Reason.TIE)
    yield from (Reason.BUST, Reason.DEALER_BUST, Reason.HIGHER_TOTAL, Reason.LOWER_TOTAL)
    if rules.max_doubles:
        yield Action.DOUBLE
    if rules.max_hands > 1:
        yield Action.SPLIT
    if rules.surrender != "none":
        yield from (Action.SURRENDER, Outcome.SURRENDER, Reason.SURRENDERED)
    if rules.insurance:
        yield from (Action.INSURE, Action.DECLINE, Reason.NO_DEALER_NATURAL)
    if any(_offers(rules, banked=False)):
        yield Action.DECLINE
    if rules.ties == "push" or (natural and rules.natural_ties == "push"):
        yield Outcome.PUSH
    if rules.dealer_pushes_on:
        yield from (Outcome.PUSH, Reason.DEALER_PUSHES)
    if not all(entry.dealer_only for entry in rules.ranking):
        yield Reason.HAND_CLASS
    if natural:
        yield Reason.DEALER_NATURAL
    if any(entry.dealer_too and entry != NATURAL for entry in rules.ranking):
        yield Reason.DEALER_CLASS
    capped = rules.dealer_natural_takes == "original" and rules.hole_card != "peek"
    if capped and natural and rules.max_hands > 1:
        yield from (Outcome.PUSH, Reason.ORIGINAL_BET_ONLY)
    if rules.side_bets:
        yield from (Reason.PAY_LINE, Reason.NO_PAY_LINE)
