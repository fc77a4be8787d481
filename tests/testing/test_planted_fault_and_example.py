"""The example and the guide stay true. ``tools/plant_faults.py`` hunts many more faults."""

import runpy
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import BLACKJACK, TableRules
from cardrules.testing import check_rules
from cardrules.testing._invariants.invariants import INVARIANTS

ROOT = Path(__file__).parents[2]


def test_a_planted_fault_is_named_and_shrunk_to_a_known_round(monkeypatch):
    """Planted behind a public name, so that no renaming inside the library can lose it."""
    house = evolve(BLACKJACK, name="Only here, so that no judgement of it is cached")
    monkeypatch.setattr(TableRules, "pay_for", lambda rules, hand_class: Fraction(1))
    with pytest.raises(AssertionError, match=r"(?s)^wagers_pay_by_the_rules.*check_round\("):
        check_rules(house)


def test_the_example_finds_its_bug(capsys):
    runpy.run_path(str(ROOT / "examples" / "find_a_bug.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert "the ledger has" in printed
    assert printed.count("(deal,") == printed.count("Action.SPLIT") == 1


def test_the_reference_lists_every_invariant():
    guide = (ROOT / "docs" / "reference" / "testing.md").read_text(encoding="utf-8")
    assert [check.__name__ for check in INVARIANTS if f"`{check.__name__}`" not in guide] == []
