"""The planted faults patch exact source text, so a change to that text must carry them along."""

from tools.faults import FAULTS
from tools.plant_faults import applies
from tools.plant_revisions import CHANGES


def test_every_planted_fault_still_applies():
    assert [fault.name for fault in FAULTS if not applies(fault.file, fault.right)] == []


def test_every_planted_revision_still_applies():
    assert [name for name, (file, right, _) in CHANGES.items() if not applies(file, right)] == []
