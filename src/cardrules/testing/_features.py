"""What a machine or a strategy draws only on request, because a user's code may not expect it."""

from collections.abc import Collection

from cardrules import InvalidRules
from cardrules._values.wording import listed, quoted

HOSTING, BANKERS, EFFECTS = "hosting", "bankers", "effects"
HOME_RULES, CASINO_VARIANTS, CUSTOM_CARDS = "home_rules", "casino_variants", "custom_cards"

FEATURES = (HOSTING, BANKERS, HOME_RULES, CASINO_VARIANTS, CUSTOM_CARDS, EFFECTS)
"""A name keeps its meaning for good: whatever a later release adds gets a new one."""


def features_in(including: object) -> frozenset[str]:
    """The features that are asked for, by one name or by a collection of names."""
    names: Collection[object] = [including]
    if isinstance(including, Collection) and not isinstance(including, str | bytes):
        names = including
    for name in names:
        if name not in FEATURES:
            known = listed(map(repr, FEATURES))
            raise InvalidRules("unknown_feature", f"cannot include {quoted(name)}: name {known}")
    return frozenset(map(str, names))
