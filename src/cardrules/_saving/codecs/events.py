"""The codecs for events and results."""

from cardrules import events
from cardrules._judging.result import Result
from cardrules._saving.codecs.base import (
    FLAG,
    TEXT,
    WHOLE,
    Codec,
    list_of,
    member_of,
    object_of,
    one_of,
    option,
    or_null,
)
from cardrules._saving.codecs.effects import PLACE
from cardrules._saving.codecs.rules import HAND_CLASS, PAY_LINE, RULES
from cardrules._saving.codecs.values import BANKER, CARD, MONEY, PLAYER
from cardrules._values.action import Action, TurnKind
from cardrules._values.outcome import Outcome, Reason

_ACTION = member_of(Action)
ACTION = Codec(_ACTION.write, lambda data: _ACTION.read("accept" if data == "follow" else data))
"""Formats 1 and 2 spell ``ACCEPT`` as "follow"."""
TURN_KIND = member_of(TurnKind)
SEEN_CARD = or_null(CARD)

RESULT = object_of(
    Result,
    player=PLAYER,
    box=WHOLE,
    hand_index=WHOLE,
    wager=TEXT,
    outcome=member_of(Outcome),
    reason=member_of(Reason),
    stake=MONEY,
    net=MONEY,
    free_stake=MONEY,
    hand_class=or_null(HAND_CLASS),
    pay_lines=list_of(PAY_LINE),
)

_INDEXES = list_of(WHOLE)
EVENT_TYPES = dict(  # noqa: C408
    round_started=option(events.RoundStarted),
    shuffled=option(events.Shuffled, burnt=WHOLE),
    discards_reshuffled=option(events.DiscardsReshuffled),
    stake_placed=option(
        events.StakePlaced,
        player=PLAYER,
        box=WHOLE,
        hand_index=WHOLE,
        wager=TEXT,
        amount=MONEY,
        free_amount=MONEY,
    ),
    card_dealt=option(events.CardDealt, box=WHOLE, hand_index=WHOLE, card=SEEN_CARD),
    dealer_card_dealt=option(events.DealerCardDealt, card=SEEN_CARD),
    cards_looked_at=option(
        events.CardsLookedAt, player=PLAYER, box=WHOLE, cards=list_of(SEEN_CARD)
    ),
    cards_turned_over=option(
        events.CardsTurnedOver, box=WHOLE, cards=list_of(CARD), indexes=_INDEXES
    ),
    draw_looked_at=option(
        events.DrawLookedAt, player=PLAYER, box=WHOLE, hand_index=WHOLE, card=SEEN_CARD
    ),
    draws_turned_over=option(
        events.DrawsTurnedOver, box=WHOLE, hand_index=WHOLE, cards=list_of(CARD), indexes=_INDEXES
    ),
    dealer_turned_over=option(events.DealerTurnedOver, cards=list_of(CARD), indexes=_INDEXES),
    dealer_peeked=option(events.DealerPeeked, natural=FLAG),
    action_taken=option(
        events.ActionTaken,
        player=PLAYER,
        box=WHOLE,
        hand_index=WHOLE,
        action=ACTION,
        kind=TURN_KIND,
    ),
    banker_acted=option(events.BankerActed, player=PLAYER, action=ACTION, box=or_null(WHOLE)),
    bank_out_of_cards=option(events.BankOutOfCards),
    bank_passed=option(events.BankPassed, before=BANKER, after=BANKER),
    hand_split=option(events.HandSplit, box=WHOLE, hand_index=WHOLE),
    cards_switched=option(events.CardsSwitched, box=WHOLE, other_box=WHOLE),
    hand_redrawn=option(events.HandRedrawn, box=WHOLE, cards=list_of(CARD)),
    wager_settled=option(events.WagerSettled, result=RESULT),
    round_ended=option(events.RoundEnded, void=FLAG),
    bought_in=option(events.BoughtIn, player=PLAYER, amount=MONEY),
    withdrew=option(events.Withdrew, player=PLAYER, amount=MONEY),
    player_left=option(events.PlayerLeft, player=PLAYER),
    cashed_out=option(events.CashedOut, player=PLAYER, amount=MONEY),
    rules_changed=option(events.RulesChanged, before=RULES, after=RULES),
    reseeded=option(events.Reseeded),
    card_revealed=option(events.CardRevealed, player=or_null(PLAYER), place=PLACE, card=SEEN_CARD),
    cards_swapped=option(events.CardsSwapped, one=PLACE, other=PLACE),
    card_replaced=option(events.CardReplaced, place=PLACE),
    card_discarded=option(events.CardDiscarded, place=PLACE),
    card_inserted=option(events.CardInserted, place=PLACE),
    shoe_replaced=option(events.ShoeReplaced),
)
EVENT = one_of(**EVENT_TYPES)
