"""What is played for a player who is not there."""

from cardrules import Action, Table, TurnKind, default_action, legal_actions, score, view_of


def action_for_the_absent(table: Table) -> Action:
    """The library's default, which stands on anything, unless a card would cost nothing."""
    rules, turn = table.rules, table.turn
    if turn and turn.kind is TurnKind.PLAY and Action.HIT in legal_actions(table):
        draws = (score(rules, [*turn.hand.cards, card]) for card in view_of(table).unseen)
        if turn.hand.total < rules.dealer_stands_on and not any(draw.bust for draw in draws):
            return Action.HIT
    return default_action(table)
