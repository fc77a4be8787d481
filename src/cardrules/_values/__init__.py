"""Cards, money, actions, errors and small helpers. None of them knows a game or another folder."""
