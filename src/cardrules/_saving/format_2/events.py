"""Adding what the events of formats 1 and 2 lack.

They have no ``RoundStarted``, do not say where a card that is turned over lies, and do not say
which kind of turn an action answered.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from cardrules import events
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.turn_context import TurnContext, wager_of
from cardrules._engine.state.event_reader import EventReader, TrackedHand
from cardrules._judging.allowed_actions import MOST_OPEN, asks_early_surrender
from cardrules._judging.cover import Cover
from cardrules._judging.judge import judge_of
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.lifted import KnownCard
from cardrules._values.action import Action, TurnKind
from cardrules._values.money import Money

# These are the stages of a round at which questions are asked, in order.
_RAISES, _EARLY_SURRENDERS, _INSURANCE, _PLAY = range(4)


class OldEvents(EventReader):
    """Reads one round's old events. Raises ``LookupError`` if they do not fit its boxes."""

    def __init__(
        self,
        rules: TableRules,
        boxes: int,
        carried: Sequence[KnownCard] | None,
        bankrolls: Mapping[str, Money] | None,
        banker: str | None,
    ) -> None:
        """``bankrolls`` are those before the deal, or ``None`` where funds are not checked."""
        super().__init__((), boxes, carried)
        self._judge, self._banker = judge_of(rules), banker
        self._funds_checked = bankrolls is not None
        self._bankrolls = defaultdict(int, bankrolls or {})
        self._peeked = False
        self._last_answered = -1, 0, 0

    def completed(
        self, old: Sequence[events.Event], last_events_from: int
    ) -> tuple[tuple[events.Event, ...], int]:
        """Today's events, and the index at which those of the last call start."""
        new: list[events.Event] = [events.RoundStarted()] if self.boxes else []
        last_events_from += len(new) if last_events_from else 0
        for event in old:
            new.append(self._completed(event))
            self.follow(new[-1])
            self._follow_funds(event)
        return tuple(new), last_events_from

    def _completed(self, event: events.Event) -> events.Event:
        match event:
            case events.CardsTurnedOver(_, cards):
                return evolve(event, indexes=tuple(range(len(cards))))
            case events.DrawsTurnedOver(box, index):
                return evolve(event, indexes=self.boxes[box][index].face_down)
            case events.DealerTurnedOver():
                return evolve(event, indexes=self.dealer.face_down)
            case events.DealerPeeked():
                self._peeked = True
            case events.ActionTaken():
                return evolve(event, kind=self._kind_of(event))
        return event

    def _kind_of(self, answer: events.ActionTaken) -> TurnKind:
        """The first question that was still to come, and to which this is an answer."""
        for position, kind in self._questions_for(answer):
            fits = answer.action in (OFFERS[kind].action, Action.DECLINE)
            if fits and position > self._last_answered:
                self._last_answered = position
                return kind
        self._last_answered = _PLAY, answer.box, 2
        is_offer = answer.action in (Action.ACCEPT, Action.DECLINE)
        return TurnKind.FOLLOW if is_offer else TurnKind.PLAY

    def _questions_for(
        self, answer: events.ActionTaken
    ) -> Iterator[tuple[tuple[int, int, int], TurnKind]]:
        """The offers that this bettor could have had before the hand was played.

        Each comes with its position in a round: the stage, the box, and the order on that box.
        """
        judge, rules, box = self._judge, self._judge.rules, answer.box
        hand = self.boxes[box][answer.hand_index]
        seat = [stake.player for stake in hand.stakes].index(answer.player)
        one_card_each = len(self.dealer.card_ids) == 1 and len(self.first_cards[-1]) == 1
        if rules.max_raise and one_card_each and (not seat or hand.stake_added_by is Action.ACCEPT):
            kind = TurnKind.FOLLOW if seat else TurnKind.RAISE
            if self._could_pay(kind, hand, seat):
                yield (_RAISES, box, seat), kind
        up_cards = self.cards_of(self.dealer)[
            : len(self.dealer.card_ids) - len(self.dealer.face_down)
        ]
        showing = judge.showing[judge.deck.codes_of(up_cards)[:2]]
        judged = judge.hand_of(self.cards_of(hand), altered=hand.altered)
        if not self._peeked and not self.dealer.altered:
            if not seat and asks_early_surrender(
                rules, judged.facts, ace_up=showing.ace_up, peek_due=showing.peek_due
            ):
                yield (_EARLY_SURRENDERS, box, seat), TurnKind.EARLY_SURRENDER
            if showing.offers_insurance and self._could_pay(TurnKind.INSURANCE, hand, seat):
                yield (_INSURANCE, box, seat), TurnKind.INSURANCE
        if not seat and rules.switch_second_cards and box % 2 == 0:
            yield (_PLAY, box, 0), TurnKind.SWITCH
        if not seat and rules.redraw_on:
            yield (_PLAY, box, 1), TurnKind.REDRAW

    def _could_pay(self, kind: TurnKind, hand: TrackedHand, seat: int) -> bool:
        """A bettor who could not pay for an offer was not asked."""
        rules, stake, limit = self._judge.rules, hand.stakes[seat], None
        if self._funds_checked:
            self.count_open_stakes(cover := Cover(rules, self._bankrolls, self._banker))
            limit = cover.limit(stake.player, wager_of(kind))
        context = TurnContext(rules, kind, self._judge.empty_hand, MOST_OPEN, stake, limit)
        return OFFERS[kind].action in OFFERS[kind].answers(context)

    def _follow_funds(self, event: events.Event) -> None:
        match event:
            case events.StakePlaced(player, amount=amount):
                self._bankrolls[player] -= amount
            case events.BoughtIn(player, amount):
                self._bankrolls[player] += amount
            case events.WagerSettled(result):
                self._bankrolls[result.player] += result.stake + result.net
                if self._banker is not None:
                    self._bankrolls[self._banker] -= result.net
