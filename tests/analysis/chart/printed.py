"""The well-known basic strategy for a shoe with S17, doubling after splits and late surrender."""

from pathlib import Path

from cardrules.analysis import Chart
from cardrules.presets import CASINO

SAMPLES = Path(__file__).parent / "samples"
CSV = (SAMPLES / "casino.csv").read_text()
CHART = Chart.parse(CSV, CASINO)
