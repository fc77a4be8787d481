"""The run in words. The table is read through the hero's view, which hides what it should."""

from collections.abc import Iterable, Iterator

from cardrules import Card, CardRulesError, View, events, narrate, options, view_of

from .run import CUSTOM_CARDS, Run, price
from .world import DEALERS, DROP_PRICE, HERO, RELICS, RULES

NOT_WORTH_TELLING = (
    events.RoundStarted,
    events.StakePlaced,
    events.ActionTaken,
    events.DealerPeeked,
    events.RoundEnded,
)
WELCOME = f"""Beat {len(DEALERS)} riverboat dealers at blackjack, your deck against theirs.
Chips are both your money and your life. Five cards without a bust pay 2:1.
At any time: decks, why, undo, new, help, quit. Every move is saved."""


def name(card: Card | None) -> str:
    if card is None:
        return "?"
    if card.label is None:
        return str(card.rank)
    return f"{card.label}({'/'.join(map(str, RULES.points_of(card)))})"


def names(cards: Iterable[Card | None]) -> str:
    return " ".join(map(name, cards))


def decks(run: Run) -> str:
    theirs = "" if run.is_won else f"\n{run.dealer.name}'s deck: {names(run.dealer.deck)}"
    return f"Your deck: {names(run.deck)}{theirs}"


def what_happened(run: Run) -> Iterator[str]:
    view = view_of(run.table, HERO)
    for event, sentence in zip(view.last_events, narrate(view), strict=True):
        if not isinstance(event, NOT_WORTH_TELLING):
            yield sentence


def objection(error: CardRulesError) -> str:
    if error.code == "card_needed":
        return "You cannot burn your only card."
    return f"That will not do: {error}"


def scene(run: Run, undos: int) -> str:
    if run.is_won:
        return f"The boat is yours, with {run.chips} chips. (new, quit)"
    if run.is_lost:
        return f"{run.dealer.name} has your last chip. ({'undo, ' if undos else ''}new, quit)"
    dealer = run.dealer
    status = f"{dealer.name}: {dealer.purse - run.won} to win | chips {run.chips} | undos {undos}"
    if run.table.turn:
        lines = _hand(run, view_of(run.table, HERO))
    else:
        lines = _shop(run) if run.shop is not None else iter([f"(Enter deals, for {dealer.stake})"])
    return "\n".join([f"== {status}", *lines])


def _hand(run: Run, view: View) -> Iterator[str]:
    yield f"  Dealer  {names(view.dealer.cards)} = {view.dealer.total}"
    soft = "soft " if view.hand.soft else ""
    yield f"  You     {names(view.hand.cards)} = {soft}{view.hand.total}"
    yield f"  To draw {names(sorted(run.pile, key=run.deck.index))}"
    actions = [option.label for option in options(view) if option.refusal is None]
    relics = [f"{each} x{run.uses_left(each)}" for each in run.relics if run.uses_left(each)]
    yield f"({', '.join(actions + relics)})"


def _shop(run: Run) -> Iterator[str]:
    yield f"{run.dealer.name} {run.dealer.habit}. First, the shop:"
    for item in run.shop or ():
        if item in RELICS:
            relic = RELICS[item]
            what = f"{relic.name}, {relic.uses} uses a dealer. {relic.does}"
        else:
            what = name(CUSTOM_CARDS[item].card)
        yield f"  buy {item.lower():<7}{price(item):>3}  {what}"
    yield f"  drop CARD  {DROP_PRICE:>3}  Take a card out of your deck"
    yield decks(run)
    yield f"(Enter deals, for {run.dealer.stake})"
