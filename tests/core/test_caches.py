import os
import time

import pytest

from brodilka.core import caches, kernel_cache
from brodilka.core.compiler import ensure_shared_cache
from brodilka.core.kernel_cache import cache_folder, is_compiled, mark_compiled
from brodilka.core.kernels import Kernel

DAY = 86400


def double(number):
    return 2 * number


def was_cached():
    """Runs the kernel as a new process would."""
    kernel = Kernel(double)
    assert kernel.compiled(21) == 42
    mark_compiled()
    return bool(kernel.compiled.stats.cache_hits)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BRODILKA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(kernel_cache, "_wanted", set())


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:900] + bytes(40) + data[940:]],
    ids=["emptied", "cut short", "zeroed inside"],
)
def test_damaged_machine_code_is_made_again(damage, capfd):
    assert not was_cached() and is_compiled()
    [file] = cache_folder().glob("*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert not is_compiled()
    assert (was_cached(), was_cached(), is_compiled()) == (False, True, True)
    assert capfd.readouterr() == ("", "")


def test_a_full_disk_is_done_without(monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.replace", full_disk)
    assert (was_cached(), was_cached(), is_compiled()) == (False, False, False)


def test_an_unwritable_cache_is_done_without_and_workers_get_a_stand_in(tmp_path):
    (tmp_path / "cache").touch()
    assert (was_cached(), was_cached(), is_compiled()) == (False, False, False)
    ensure_shared_cache()
    assert (was_cached(), was_cached(), is_compiled()) == (False, True, True)


def test_code_from_sources_that_changed_under_the_process_is_not_kept(monkeypatch):
    monkeypatch.setattr(kernel_cache, "_STAMP", "before the edit")
    assert (was_cached(), was_cached()) == (False, False)


def test_only_caches_that_nobody_uses_are_cleared(tmp_path):
    def cache(name, days, *installs):
        (folder := cache_folder().with_name(name)).mkdir(parents=True)
        for install in installs:
            if install == "this":
                (folder / caches._CLAIM).write_bytes(caches._INSTALL)
            else:
                (folder / "other.install").write_bytes(os.fsencode(install))
        for path in folder, *folder.iterdir():
            os.utime(path, (time.time() - days * DAY,) * 2)

    cache("before an upgrade", 1, "this")
    cache("uninstalled", 1, tmp_path / "gone")
    cache("abandoned", 100, tmp_path)
    cache("old and unclaimed", 100)
    cache("keep: still running", 0, "this")
    cache("keep: another install's", 20, tmp_path)
    cache("keep: shared", 1, "this", tmp_path)
    cache("keep: unclaimed", 1)
    was_cached()
    left = [path.name for path in cache_folder().parent.iterdir() if path != cache_folder()]
    assert len(left) == 4 and all(name.startswith("keep") for name in left)
