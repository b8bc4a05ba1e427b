import os

import pytest

from brodilka import BadInput
from brodilka.core.files import require_writable, write_atomically
from brodilka.editor.document import Document


def test_the_editor_does_not_replace_a_read_only_level(tmp_path):
    (path := tmp_path / "farm.json").write_bytes(b"old")
    path.chmod(0o444)
    document = Document.new(path)
    with pytest.raises(BadInput, match=r"farm\.json: was not saved: the file is read-only"):
        document.save()
    assert path.read_bytes() == b"old" and not document.has_file


def test_a_save_clears_what_killed_saves_left_and_nothing_else(tmp_path):
    killed, running = (tmp_path / f".{digit * 32}.partial" for digit in "ab")
    for path in killed, running, (users := tmp_path / ".notes.partial"):
        path.touch()
    for path in killed, users:
        os.utime(path, (0, 0))
    write_atomically(tmp_path / "a", b"new")
    assert set(tmp_path.iterdir()) == {running, users, tmp_path / "a"}


@pytest.mark.parametrize("name", ["file/a", "file/deeper/a", "folder", "read-only", "x" * 300, "a\0"])
def test_a_path_that_cannot_be_written_is_known_beforehand(tmp_path, name):
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    (tmp_path / "read-only").touch(0o444)
    with pytest.raises(BadInput, match="cannot be written"):
        require_writable(tmp_path / name)
    with pytest.raises(BadInput, match="was not saved"):
        write_atomically(tmp_path / name, b"")


def test_trying_a_good_path_leaves_nothing(tmp_path):
    require_writable(tmp_path / "new folder" / "a")
    assert not list(tmp_path.iterdir())
