"""What a machine or a strategy draws only on request, because a user's code may not expect it."""

from collections.abc import Collection

from cardrules import InvalidRules
from cardrules._values.wording import listed, quoted

HOSTING, BANKERS, EFFECTS = "hosting", "bankers", "effects"
HOME_RULES, CASINO_VARIANTS, CUSTOM_CARDS = "home_rules", "casino_variants", "custom_cards"
CONDITIONS, INSERTS, PAYMENTS = "conditions", "inserts", "payments"

OF_EFFECTS = EFFECTS, INSERTS, PAYMENTS
FEATURES = HOSTING, BANKERS, HOME_RULES, CASINO_VARIANTS, CUSTOM_CARDS, CONDITIONS, *OF_EFFECTS
"""Each keeps its meaning for good. A later release's additions get new names, and join "all"."""


def features_in(including: object) -> frozenset[str]:
    """Read ``including``, which is one name or a collection of names."""
    names: Collection[object] = [including]
    if isinstance(including, Collection) and not isinstance(including, str | bytes):
        names = including
    for name in names:
        if name not in (*FEATURES, "all"):
            known = listed(map(repr, (*FEATURES, "all")))
            raise InvalidRules("unknown_feature", f"cannot include {quoted(name)}: name {known}")
    return frozenset(FEATURES if "all" in names else map(str, names))
