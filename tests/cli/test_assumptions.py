"""What a reader had to assume is said once, plainly, on standard error."""

import warnings

import pytest
from click.testing import CliRunner

from cardrules._cli import options
from cardrules._cli.app import cardrules


@pytest.mark.parametrize("python_is_told", ["default", "error", "ignore"])
def test_a_readers_warning_is_one_plain_line(python_is_told, tmp_path, monkeypatch):
    def doubting(read):
        def reader(source):
            warnings.warn("1,000 may mean a thousand\x1b[2J", UserWarning, stacklevel=1)
            return read(source)

        return reader

    monkeypatch.setattr(options, "load_rules", doubting(options.load_rules))
    monkeypatch.setattr(options, "parse_rules", doubting(options.parse_rules))
    (file := tmp_path / "house.toml").write_text("decks = 2\n")
    with warnings.catch_warnings(action=python_is_told):
        result = CliRunner().invoke(cardrules, ["rules", str(file), "--set", "decks=4"])
    assert result.exit_code == 0
    assert result.stderr == "Warning: 1,000 may mean a thousand\\x1b[2J\n"
    assert "thousand" not in result.stdout
