"""The cards that a counter at a table has still to see."""

from collections import Counter
from collections.abc import Mapping

from cardrules._baccarat.table import View as BaccaratView
from cardrules._engine.state.event_reader import EventReader, round_in
from cardrules._engine.views.view import View, require_view
from cardrules._judging.deck import deck_of
from cardrules._values.cards import Card


def unseen_by_counter(view: View | BaccaratView) -> Mapping[Card, int]:
    """Return the view's unseen cards, or the full shoe if the next bet is on a new one."""
    if isinstance(view, BaccaratView):
        return view.unseen
    require_view(view)
    deck = deck_of(view.rules)
    return Counter(deck.cards_of(deck.cards)) if _shuffle_is_due(view) else view.unseen


def _shuffle_is_due(view: View) -> bool:
    """A view has no shoe, so this goes by how many cards have left it, seen or not."""
    if view.turn or not view._round_in_shoe:
        return False
    deck = deck_of(view.rules)
    this_round = EventReader(round_in(view.events), len(view.boxes), view._carried)
    out_before = deck.burn + len(view._discards) + view._hidden_discards
    follows_a_round = bool(view.boxes) and this_round.burnt is None and view._carried is None
    if follows_a_round and out_before >= deck_of(view.round_rules).cut:
        return False  # Only a stacked shoe is dealt past the cut card, and it is never shuffled.
    out = out_before + len(this_round.own_cards(round_in_shoe=True)) - len(this_round.top)
    return out >= deck.cut or this_round.refilled_at is not None
