"""A program that must pass `mypy --strict`, where an ignore that is not needed is an error."""

from decimal import Decimal
from typing import TYPE_CHECKING, assert_never, assert_type

from attrs import evolve
from hypothesis.stateful import invariant

from cardrules import (
    PONTOON,
    Action,
    Bet,
    Card,
    CustomCard,
    HandClass,
    Money,
    Table,
    TableRules,
    TurnKind,
    View,
    apply,
    deal,
    dumps,
    events,
    loads,
    new_table,
    play,
    view_of,
)
from cardrules.effects import DealerCard, HandCard, Place, Replace, Reveal, ShoeCard
from cardrules.testing import Call, TableMachine, check_machine, check_round, coverage, table_rules


def gesture(action: Action) -> str:
    match action:
        case Action.TWIST:
            return "tap"
        case Action.STICK | Action.DECLINE:
            return "wave"
        case Action.BUY | Action.SPLIT | Action.INSURE | Action.FOLLOW:
            return "push chips"
        case Action.SURRENDER:
            return "draw a line"
        case _:
            assert_never(action)


def prompt(kind: TurnKind) -> str:
    match kind:
        case TurnKind.PLAY | TurnKind.BANK:
            return "Another card?"
        case TurnKind.RAISE | TurnKind.INSURANCE | TurnKind.FOLLOW:
            return "More chips?"
        case TurnKind.EARLY_SURRENDER:
            return "Give up?"
        case TurnKind.SWITCH | TurnKind.REDRAW:
            return "Other cards?"
        case _:
            assert_never(kind)


def spot(place: Place) -> str:
    match place:
        case HandCard(box):
            return f"box {box + 1}"
        case DealerCard() | ShoeCard():
            return "the bank"
        case _:
            assert_never(place)


def cheat() -> Table:
    joker = CustomCard("JS:joker", points=[0, 5], copies=2)
    assert_type(joker.card.label, str | None)
    assert_type(joker.points, tuple[int, ...] | None)
    table = new_table(evolve(PONTOON, custom_cards=[joker], max_hand_cards=8), seed=7)
    table = apply(apply(table, Replace(ShoeCard(), "JS:joker")), Reveal(ShoeCard(), to="ann"))
    assert_type(view_of(table, "ann").next_cards, tuple[Card | None, ...])
    return table


def sound(event: events.Event) -> str:
    match event:
        case events.Shuffled() | events.DiscardsReshuffled():
            return "riffle"
        case events.CardDealt(card=card) | events.DealerCardDealt(card):
            assert_type(card, Card | None)
            return "slide"
        case events.CardsLookedAt() | events.DealerPeeked() | events.HandSplit():
            return "rustle"
        case events.CardsTurnedOver() | events.DealerTurnedOver():
            return "flip"
        case events.DrawLookedAt(card=card):
            assert_type(card, Card | None)
            return "rustle"
        case events.DrawsTurnedOver(cards=cards):
            assert_type(cards, tuple[Card, ...])
            return "flip"
        case events.CardsSwitched(box, other_box):
            assert_type(other_box - box, int)
            return "slide"
        case events.HandRedrawn(cards=cards):
            assert_type(cards, tuple[Card, ...])
            return "slide"
        case events.CardRevealed(card=card):
            assert_type(card, Card | None)
            return "flip"
        case events.CardReplaced(place) | events.CardDiscarded(place) | events.CardsSwapped(place):
            return f"sparkle at {spot(place)}"
        case events.CardInserted(place):
            return f"slide to {spot(place)}"
        case events.ShoeReplaced() | events.RoundStarted():
            return "riffle"
        case events.BankOutOfCards() | events.BankPassed():
            return "knock"
        case events.StakePlaced() | events.WagerSettled() | events.BoughtIn() | events.CashedOut():
            return "clink"
        case events.ActionTaken(action=action) | events.BankerActed(action=action):
            return gesture(action)
        case events.RoundEnded() | events.RulesChanged():
            return "bell"
        case events.Withdrew() | events.PlayerLeft() | events.Reseeded():
            return "chime"
        case _:
            assert_never(event)


def main() -> Table:
    sevens = HandClass(name="three sevens", ranks=["7", "7", "7"], pays="5:1")
    rules = evolve(PONTOON, decks=8, natural_pays="3:2", ties="push", bonuses=[sevens])
    rules = evolve(rules, penetration=0.75, double_on=range(9, 12), chip="0.50", max_back_bets=1)
    table = new_table(rules, seed=7, bankrolls={"ann": 100, "bob": Decimal(50)})
    table = deal(table, [Bet("ann", 10, behind={"bob": "2.50"})])
    while table.turn:
        assert_type(table.turn.hand.cards[0], Card)
        assert_type(view_of(table, "ann").hand.cards[0], Card | None)
        table = play(table, Action.TWIST if table.turn.hand.total < 17 else Action.STICK)
    assert_type(table.bankrolls["ann"], Money)
    assert_type(loads(dumps(view_of(table)), View), View)
    return loads(dumps(table), Table)


class Mine(TableMachine):
    table_rules = PONTOON

    def allows(self, call: Call) -> bool:
        return call.name != "cash_out"

    @invariant()
    def the_rules_stay(self) -> None:
        assert_type(self.table.rules, TableRules)


class MineOnAnyRules(TableMachine):
    table_rules = table_rules(decks=1)
    including = ("hosting",)


class Mistaken(TableMachine):
    if TYPE_CHECKING:
        table_rules = "pontoon"  # type: ignore[assignment]


def tests() -> None:
    assert_type(check_machine(Mine), int)
    assert_type(Mine.TestCase().runTest(), None)
    assert_type(coverage(PONTOON, transitions=100).never_reached, tuple[str, ...])
    assert_type(coverage(Mine).actions[Action.TWIST], int)
    check_round(PONTOON, "AS 5D KH 6C", net=20)
    check_round(PONTOON, player=["AS KH", "AD QC"], dealer="5D 6C", net=40)
    check_round(
        PONTOON, player={"bob": "9S 5H"}, dealer="5D 6C", draws="KS", actions="hit", net=-10
    )


def mistakes(table: Table) -> None:
    deal(table, 7.5)  # type: ignore[arg-type]
    TableRules(hole_card="peak")  # type: ignore[arg-type]
    evolve(PONTOON, min_bet=2.5)  # type: ignore[arg-type]
    evolve(PONTOON, deck=8)  # type: ignore[call-arg]
    apply(table, ShoeCard())  # type: ignore[arg-type]
    table.turn = None  # type: ignore[misc]
