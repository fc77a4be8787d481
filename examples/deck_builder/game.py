"""Commands, and undo: since a run never changes, going back is keeping the old ones."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardrules import Card, CardRulesError, explain, view_of

from . import screen
from .run import Refused, Run, act, after_the_hand, buy, deal_a_hand, drop, start, use
from .world import BOUNTY, HERO, RELICS, UNDOS

ACTIONS = {word: action for action in ("hit", "stand", "double") for word in (action, action[0])}


@dataclass
class Game:
    run: Run
    past: list[Run] = field(default_factory=list)
    undos: int = UNDOS

    def obey(self, command: str) -> str:
        """Carry out one line of input, and say what happened."""
        try:
            lines = list(self._obey(command.lower().split()))
        except Refused as refusal:
            lines = [str(refusal)]
        except CardRulesError as error:
            lines = [screen.objection(error)]
        return "\n".join([*lines, screen.scene(self.run, self.undos)])

    def _obey(self, words: list[str]) -> Iterator[str]:
        run, view = self.run, view_of(self.run.table, HERO)
        match words:
            case ["decks"]:
                yield screen.decks(run)
            case ["why"]:
                yield explain(view, view.results[0]) if view.results else "Nothing is settled yet."
            case ["undo"] if self.past:
                self.run, self.undos = self.past.pop(), self.undos - 1
                yield "The moment comes round again."
            case ["undo"]:
                yield "There is no move to take back." if self.undos else "You have no undo left."
            case ["new"]:
                self.run, self.past, self.undos = start(secrets.token_hex()), [], UNDOS
            case _ if words == ["help"] or run.is_won or run.is_lost:
                yield screen.WELCOME
            case _ if view.turn:
                yield from self._go_on_to(_in_a_hand(run, words))
            case [] | ["deal"]:
                yield from self._go_on_to(deal_a_hand(run))
            case _:
                self._keep(_in_the_shop(run, words))

    def _go_on_to(self, run: Run) -> Iterator[str]:
        yield from screen.what_happened(run)
        self._keep(run if run.table.turn else after_the_hand(run))
        if self.run.level > run.level:
            yield f"{run.dealer.name} is cleaned out! The crew pay you a bounty of {BOUNTY}."

    def _keep(self, run: Run) -> None:
        self.past = [*self.past, self.run][-self.undos :] if self.undos else []
        self.run = run


def _in_a_hand(run: Run, words: list[str]) -> Run:
    view = view_of(run.table, HERO)
    match words:
        case ["peek"] if all(view.dealer.cards):
            raise Refused("You have seen that card.")
        case ["peek"]:
            return use(run, "peek")
        case ["swap" | "burn" as relic, card]:
            return use(run, relic, _find(card, view.hand.cards))
        case [relic, *_] if relic in RELICS:
            raise Refused(RELICS[relic].does)
        case [action] if action in ACTIONS:
            return act(run, ACTIONS[action])
    raise Refused("Type one of the words in brackets, or help.")


def _in_the_shop(run: Run, words: list[str]) -> Run:
    if run.shop is None:
        raise Refused("Press Enter to deal, or type help.")
    on_sale = {item.lower(): item for item in run.shop}
    match words:
        case ["buy", item] if item in on_sale:
            return buy(run, on_sale[item])
        case ["drop", card]:
            return drop(run, _find(card, run.deck))
    raise Refused("Type a line of the shop's list, such as: drop 6")


def _find(word: str, cards: tuple[Card | None, ...]) -> int:
    for index, card in enumerate(cards):
        if card and word == (card.label or card.rank).lower():
            return index
    raise Refused(f"Name one of these: {screen.names(cards)}")
