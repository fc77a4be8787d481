"""A turn's buttons, worked out from a view alone."""

from fractions import Fraction
from functools import lru_cache

from attrs import frozen

from cardrules._engine.round.legal_actions import Refusal, price_of, refusal_of
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.take_action import ALWAYS_FREE
from cardrules._engine.round.turn_context import TurnContext, wager_of, word_on
from cardrules._engine.state.hands import Turn
from cardrules._engine.state.state import Stake
from cardrules._engine.views.view import View, face_up_dealer_cards, read_events, require_view
from cardrules._judging.allowed_actions import offered_actions
from cardrules._judging.cover import Cover
from cardrules._judging.judge import judge_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.language import Language, LanguageLike, language_of
from cardrules._values.money import Money

_CENT = Fraction(1, 100)


@frozen(slots=False)
class Option:
    """One button of a turn."""

    action: Action
    label: str
    """The table's own word for it."""
    cost: Money
    """What it takes from the bankroll by default, or would take if it could be played."""
    least: Money | None = None
    """The least ``amount`` that ``play`` takes, or ``None`` unless the player may choose one."""
    box: int | None = None
    """For a banker's comparison, the box to pass to ``play``."""
    refusal: Refusal | None = None
    """What ``play`` would raise, or ``None`` if the action is legal. ``tell`` words it."""


def options(view: View, language: LanguageLike = "en") -> tuple[Option, ...]:
    """Each button that the turn has under these rules, legal or not.

    It is empty unless it is this player's turn.
    """
    require_view(view)
    catalogue = language_of(language)
    if view.turn is None or not view.legal_actions:
        return ()
    compares = view.turn.kind is TurnKind.BANK and view.rules.banker_compares_early
    boxes = tuple(read_events(view).open_boxes()) if compares else ()
    context, legal = context_in(view, view.turn), view.legal_actions
    shown = [
        _free_option(view.rules, context.kind, action, catalogue)
        if action in ALWAYS_FREE and action in legal
        else _option(context, action, legal, catalogue)
        for action in _buttons(context)
    ]
    shown += [_option(context, Action.ACCEPT, legal, catalogue, box) for box in boxes]
    return tuple(shown)


@lru_cache(maxsize=256)  # Most buttons are these, whatever the cards and the bets.
def _free_option(rules: TableRules, kind: TurnKind, action: Action, language: Language) -> Option:
    return Option(action, word_on(rules, kind, action, language), 0)


def context_in(view: View, turn: Turn[Card | None]) -> TurnContext:
    judge, box, hand = judge_of(view.rules), view.boxes[turn.box], turn.hand
    dealer_codes = judge.deck.codes_of(face_up_dealer_cards(view))
    ace_up = judge.showing[dealer_codes[: view.rules.dealer_up_cards]].ace_up
    situation = judge.situations[len(box.hands), ace_up]
    if turn.kind is TurnKind.BANK:
        bank = judge.dealer_of(dealer_codes, altered=view.dealer.altered)
        no_stake = Stake(turn.player)
        return TurnContext(
            view.rules, turn.kind, judge.empty_hand, situation, no_stake, None, bank=bank
        )
    judged = judge.hand_of(
        hand.cards, split=hand.from_split, doubles=hand.doubles, altered=hand.altered
    )
    cover = Cover(view.rules, view.bankrolls, view.banker)
    stake, added_for_free = Stake(turn.player, hand.stake, hand.free_stake, hand.stake), False
    if _needs_the_events(view, turn, cover):
        reader = read_events(view)
        tracked = reader.boxes[turn.box][turn.hand_index]
        stake = next(stake for stake in tracked.stakes if stake.player == turn.player)
        added_for_free = tracked.added_for_free
        reader.count_open_stakes(cover)
    elif turn.player != box.owner:
        stake = Stake(turn.player, hand.behind[turn.player], bet=hand.behind[turn.player])
    limit = cover.limit(turn.player, wager_of(turn.kind)) if view.funds_checked else None
    return TurnContext(view.rules, turn.kind, judged, situation, stake, limit, added_for_free)


def _needs_the_events(view: View, turn: Turn[Card | None], cover: Cover) -> bool:
    """Whether the hands alone do not tell enough. Reading the events is several times slower."""
    has_free_stakes = any(hand.free_stake for hand in view.boxes[turn.box].hands)
    may_follow_free = turn.kind is TurnKind.FOLLOW and has_free_stakes
    return cover.counts_open_stakes or may_follow_free or bool(view.rules.max_double_bets)


def _buttons(context: TurnContext) -> tuple[Action, ...]:
    if offer := OFFERS.get(context.kind):
        return offer.action, Action.DECLINE
    return (Action.HIT, Action.STAND) if context.bank else offered_actions(context.rules)


def _option(
    context: TurnContext,
    action: Action,
    legal: tuple[Action, ...],
    language: Language,
    box: int | None = None,
) -> Option:
    cost, least, _ = price_of(context, action)
    if least == 0:
        least = min(cost, context.rules.chip or _CENT)
    refusal = None if action in legal else refusal_of(context, action, legal)
    label = word_on(context.rules, context.kind, action, language)
    return Option(action, label, cost, least, box, refusal)
