"""The presets that the analyser prices, found by asking it, and those that it refuses."""

from cardrules import UnsupportedRules
from cardrules.analysis._support import check_taught
from cardrules.presets import PRESETS


def is_priced(rules):
    try:
        check_taught(rules)  # The first thing that house_edge does, and the only quick one.
    except UnsupportedRules:
        return False
    return True


PRICED = {name: rules for name, rules in PRESETS.items() if is_priced(rules)}
UNPRICED = {name: rules for name, rules in PRESETS.items() if name not in PRICED}
