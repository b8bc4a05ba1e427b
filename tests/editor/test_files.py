import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from brodilka.content.kit import gather
from brodilka.content.level.files import bundled_levels, load_level, save_level
from brodilka.content.level.objects import MeshFile
from brodilka.core.errors import BadInput
from brodilka.core.files import LEVELS
from brodilka.editor import edits
from brodilka.editor.autosave import Autosave, autosave_folder, find_leftovers
from brodilka.editor.document import Document
from brodilka.editor.recent_levels import recent_levels, remember
from brodilka.editor.workbench import Workbench
from tests.windows import ROOT, wait_until

SAMPLES = ROOT / "tests" / "samples"
BY_HAND = '\ufeff{ "Version": 1,\r\n"player": {"position": [0.0, 0, 0]},\r\n\t"objects": [] }'.encode()


def rename(document, name="changed"):
    document.edit("Rename", replace(document.level, name=name))


@pytest.fixture
def with_files(tmp_path, yard):
    """A saved level with a mesh and a species beside it."""
    folder = tmp_path / "Мои игры" / "уровень 1.2"
    (folder / "модели").mkdir(parents=True)
    (folder / "модели" / "Floor.obj").write_text("v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n")
    (folder / "жук.toml").write_text('base = "bug"\n')
    level = replace(yard, species=("жук.toml",), objects=(*yard.objects, MeshFile(file="модели\\floor.obj")))
    return Document.open(save_level(level, folder / "двор.json").path)


def test_an_untouched_level_is_saved_as_the_same_bytes_however_it_was_written(tmp_path):
    (tmp_path / "mine.json").write_bytes(BY_HAND)
    document = Document.open(tmp_path / "mine.json")
    rename(document)
    document.undo()
    document.save()
    assert (tmp_path / "mine.json").read_bytes() == BY_HAND


@pytest.mark.parametrize("name", bundled_levels())
def test_a_bundled_level_is_saved_only_as_a_copy(name, tmp_path):
    document = Document.open(name)
    assert document.needs_a_name
    for target in (None, LEVELS / "mine.json"):
        with pytest.raises(BadInput, match="save a copy"):
            document.save(target)
    document.save(tmp_path / "copy.json")
    assert not document.needs_a_name
    copied, onward = load_level(tmp_path / "copy.json"), load_level(name).next
    original = bundled_levels()[name]
    assert not onward or (tmp_path / copied.next).samefile(LEVELS / onward)  # it leads where it did
    rerouted = original.read_bytes().replace(
        f'"next": "{onward}"'.encode(), f'"next": "{copied.next}"'.encode()
    )
    assert copied.path.read_bytes() == rerouted


def test_meshes_and_species_hold_after_save_as_and_after_undoing_past_it(with_files, tmp_path):
    rename(with_files)
    with_files.save(tmp_path / "elsewhere" / "deeper" / "copy.json")
    for _ in range(2):
        kit = gather(load_level(with_files.path))
        assert "жук" in kit.species and [len(mesh.triangles) for (mesh,) in kit.meshes.values()] == [1]
        with_files.undo()
        with_files.save()
    with_files.redo()
    assert with_files.path.name == "copy.json" and gather(with_files.level).meshes


def test_a_mesh_pasted_into_a_level_in_another_folder_is_still_found(with_files, tmp_path):
    bench = Workbench(with_files)
    bench.select([4])
    bench.copy()
    bench.document = Document.new(tmp_path / "other.json")
    bench.paste()
    assert len(gather(bench.level).meshes) == 1


def test_a_save_that_fails_halfway_leaves_the_old_file_and_the_edits(with_files, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before, listing = with_files.path.read_bytes(), sorted(with_files.path.parent.iterdir())
    rename(with_files)
    with monkeypatch.context() as patch, pytest.raises(BadInput, match="was not saved: No space"):
        patch.setattr(os, "fsync", full_disk)
        with_files.save()
    assert with_files.path.read_bytes() == before and sorted(with_files.path.parent.iterdir()) == listing
    assert with_files.unsaved
    with_files.save()
    assert load_level(with_files.path).name == "changed" and not with_files.unsaved


def test_a_change_by_another_program_is_noticed(with_files):
    assert not with_files.changed_on_disk()
    with_files.path.write_bytes(BY_HAND)
    assert with_files.changed_on_disk()


def test_a_level_from_a_newer_version_is_refused_by_name(tmp_path):
    (tmp_path / "future.json").write_text('{"version": 99, "portals": []}')
    with pytest.raises(BadInput, match=r"future\.json.*version 99"):
        Document.open(tmp_path / "future.json")


def test_a_level_with_a_missing_mesh_and_species_can_be_opened_and_mended(with_files):
    folder = with_files.path.parent
    for name in ("модели", "жук.toml"):
        (folder / name).rename(folder / f"{name}.away")
    bench = Workbench(with_files)
    assert "bug" in bench.kit.species and not len(bench.shapes[4].triangles)
    with pytest.raises(BadInput, match="жук"):
        bench.assets.whole_kit(bench.level)
    (folder / "жук.toml.away").rename(folder / "жук.toml")
    assert bench.notice_changed_files()
    bench.edit("Delete", edits.remove(bench.level, [4]))
    assert "жук" in bench.assets.whole_kit(bench.level).species


def test_a_killed_editors_work_is_offered_and_a_running_ones_is_not(with_files):
    script = (
        "import sys; from msgspec.structs import replace\n"
        "from brodilka.editor.autosave import Autosave; from brodilka.editor.document import Document\n"
        "document, autosave = Document.open(sys.argv[1]), Autosave()\n"
        "document.edit('Rename', replace(document.level, name='precious'))\n"
        "autosave.keep_now(document); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, with_files.path], cwd=ROOT, **pipes) as editor:
        editor.stdout.readline()
        assert find_leftovers() == []
        editor.kill()
    (leftover,) = find_leftovers()
    recovered = leftover.recover()
    assert recovered.level == replace(with_files.level, name="precious") and recovered.unsaved
    leftover.discard()
    assert list(autosave_folder().iterdir()) == []


def test_the_autosave_goes_when_nothing_is_unsaved(with_files):
    autosave = Autosave()
    rename(with_files)
    autosave.keep_now(with_files)
    assert list(autosave_folder().glob("*.autosave"))
    with_files.save()
    autosave.keep_now(with_files)
    assert list(autosave_folder().iterdir()) == []


def test_an_autosave_that_failed_is_tried_again_with_no_further_edit(with_files):
    autosave, clock = Autosave(), itertools.count(step=10)
    rename(with_files)
    autosave_folder().parent.mkdir(parents=True)
    autosave_folder().touch()  # in the folder's way
    with pytest.raises(BadInput, match="was not saved"):
        wait_until(lambda: autosave.keep_up(with_files, next(clock)))
    autosave_folder().unlink()
    wait_until(
        lambda: autosave.keep_up(with_files, next(clock)) or list(autosave_folder().glob("*.autosave"))
    )
    autosave.discard()


def test_the_sample_autosave_is_recovered_and_a_newer_one_is_refused():
    autosave_folder().mkdir(parents=True)
    file = Path(shutil.copy(SAMPLES / "editor.autosave", autosave_folder()))
    assert find_leftovers()[0].recover().level.name == "Yard"
    file.write_bytes(file.read_bytes().replace(b'"version": 1', b'"version": 2', 1))
    with pytest.raises(BadInput, match="newer Brodilka"):
        find_leftovers()[0].recover()


def test_recent_levels_come_newest_first_and_a_newer_list_is_left_alone():
    autosave_folder().parent.mkdir(parents=True)
    file = Path(shutil.copy(SAMPLES / "recent_levels.json", autosave_folder().parent))
    for path in ("/levels/двор.json", "/levels/yard.json"):
        remember(Path(path))
    assert recent_levels() == [Path("/levels/yard.json"), Path("/levels/двор.json")]
    file.write_text('{"version": 2}')
    remember(Path("/levels/yard.json"))
    assert recent_levels() == [] and file.read_text() == '{"version": 2}'
