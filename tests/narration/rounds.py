from cardrules import Shoe, deal, new_table, play


def played(rules, cards, actions="", bets=None, banker=None):
    """The table after these actions. Unless there are other bets, ann has 10 on one box."""
    table = new_table(rules, shoe=Shoe.stacked(cards), banker=banker)
    table = deal(table, bets or {"ann": 10})
    for action in actions.split():
        table = play(table, action)
    return table
