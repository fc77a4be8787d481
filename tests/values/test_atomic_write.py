"""The writer behind every file that the library and the command save."""

import errno
import os
import time

import pytest

from cardrules._values.atomic_write import write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file modes, links and pipes")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "chart.csv"
    path.write_text("old")
    return path


def test_text_is_written_as_utf_8_with_its_own_line_ends(file):
    write_atomically(str(file), "♠\r\n\n")
    assert file.read_bytes() == b"\xe2\x99\xa0\r\n\n"
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("trouble", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_write_that_stops_leaves_the_old_file_and_nothing_else(file, monkeypatch, trouble):
    def stop(_):
        raise trouble

    monkeypatch.setattr(os, "fsync", stop)
    with pytest.raises(type(trouble)):
        write_atomically(file, "new")
    assert file.read_text() == "old"
    assert list(file.parent.iterdir()) == [file]


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_atomically(tmp_path / "missing" / "chart.csv", "new")
    assert caught.value.filename == str(tmp_path / "missing" / "chart.csv")


def test_a_read_only_file_is_refused(file):
    file.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_atomically(file, "new")
    assert file.read_text() == "old"


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_file_keeps_its_permissions_unless_it_is_private(file, mode):
    file.chmod(mode)
    write_atomically(file, "new")
    assert file.stat().st_mode & 0o777 == mode
    write_atomically(file, "secret", private=True)
    assert file.stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_link_stays_a_link(file):
    link = file.with_name("link.csv")
    link.symlink_to(file.name)
    write_atomically(link, "new")
    assert (link.is_symlink(), file.read_text()) == (True, "new")


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, "new")
        assert reader.read() == b"new"


def refuse_to_replace(monkeypatch, times):
    """Do as Windows does while another program has the file open."""
    refusals, replace = iter(range(times)), os.replace

    def busy(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(time, "sleep", lambda _: None)


def test_a_passing_refusal_is_waited_out(file, monkeypatch):
    refuse_to_replace(monkeypatch, times=3)
    write_atomically(file, "new")
    assert file.read_text() == "new"


def test_a_lasting_refusal_is_raised(file, monkeypatch):
    refuse_to_replace(monkeypatch, times=1000)
    with pytest.raises(PermissionError):
        write_atomically(file, "new")
    assert [path.read_text() for path in file.parent.iterdir()] == ["old"]
