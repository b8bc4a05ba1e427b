"""Has PyInstaller put Python, the libraries and the game into one folder. It runs in a process of its own.

Its arguments are a scratch folder, whose `game` is added to the package, and then the plugins.
"""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from brodilka.ai.species.plugins import load_plugin
from brodilka.content.kit import gather
from brodilka.content.level.files import load_level
from brodilka.core.files import ASSETS, PACKAGE
from brodilka.lab.export.folder import ENGINE, LICENCES, NAME
from brodilka.lab.export.licences import write_licences
from brodilka.lab.export.privacy import without_home
from brodilka.sim.storage.brain_name import brain_sources

Entry = tuple[str, str, str]  # PyInstaller's: where a file goes, where it is from, and its kind

TOOLS = ("brodilka.editor", "brodilka.inspector", "brodilka.lab", "brodilka.wildlife")
# Each is left out unless a level or a plugin imports it. The game's code only names them in passing.
SELDOM_NEEDED = """
    scipy DracoPy trimesh matplotlib rich pygments dask distributed imgui_bundle p3dimgui tomlkit
    scipy.fft scipy.integrate scipy.interpolate scipy.ndimage scipy.optimize scipy.spatial scipy.stats
    PIL._avif PIL.AvifImagePlugin PIL._imagingcms PIL._imagingft PIL._imagingtk PIL.ImageQt PIL.ImageTk
    panda3d.egg panda3d.ode panda3d.physics panda3d.vrpn direct.tkpanels direct.tkwidgets
    numpy.f2py numpy.testing numba.tests numba.testing numba.pycc numba.np.ufunc.tbbpool
    setuptools pkg_resources distutils pip pytest hypothesis mypy IPython pandas yaml jinja2 psd_tools
    tkinter sqlite3 ssl curses readline pydoc_data
""".split()  # noqa: SIM905  a list would take a line for each
PANDA_PLUGINS = ("libpandagl.*", "libp3openal_audio.*", "libp3windisplay.*")  # which it loads by name
URSINA_DATA = ("fonts", "models_compressed")


def build(scratch: Path, plugins: list[Path], unneeded: list[str]) -> None:
    """What a spec file would do."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis

    panda, ursina = _home_of("panda3d"), _home_of("ursina")
    copies = [shutil.copy(path, scratch / f"plugin_{number}.py") for number, path in enumerate(plugins)]
    found = Analysis(
        [*copies, PACKAGE / "cli" / "exported.py"],
        excludes=unneeded,
        binaries=[(path, "panda3d") for pattern in PANDA_PLUGINS for path in panda.glob(pattern)],
        datas=[
            *_all_in(scratch / "game", "brodilka"),
            *_all_in(ASSETS, "brodilka/assets"),
            # Caches and recordings are named after these.
            *((path, path.parent.relative_to(PACKAGE.parent)) for path in brain_sources()),
            (panda / "etc" / "Config.prc", "panda3d/etc"),
            *(file for name in URSINA_DATA for file in _all_in(ursina / name, f"ursina/{name}")),
        ],
        module_collection_mode=dict.fromkeys(_build_settings(), "py"),  # as text, for `without_home`
    )
    found.exclude_system_libraries()  # a friend's graphics driver needs their own, and not the maker's
    scripts = [script for script in found.scripts if not script[0].startswith("plugin_")]  # only searched
    files = [entry for entry in (*found.binaries, *found.datas) if _is_wanted(entry)]
    modules = PYZ(found.pure)
    modules.dependencies = _private(modules.dependencies, scratch)
    program = EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=NAME,
        contents_directory=ENGINE,
        hide_console="hide-early" if sys.platform == "win32" else None,
    )
    COLLECT(program, _private(files, scratch), name=NAME)
    sources = [source for _, source, _ in (*files, *found.pure, *scripts) if source]
    write_licences(sources, scratch / "dist" / NAME / LICENCES)


def _all_in(folder: Path, place: str) -> list[tuple[Path, Path]]:
    """File by file, since the packager would take brackets in a folder's path for a pattern."""
    return [(path, place / path.parent.relative_to(folder)) for path in folder.rglob("*") if path.is_file()]


def _unneeded(game: Path, plugins: list[Path]) -> list[str]:
    """Loading a plugin also puts its folder on the path, where the packager finds what it imports."""
    before = set(sys.modules)  # Numba has looked at SciPy, which it does without
    for plugin in plugins:
        load_plugin(plugin)
    for level in (game / "levels").glob("*.json"):
        gather(load_level(level))
    used = [f"{module}." for module in sys.modules.keys() - before]
    return [*TOOLS, *(name for name in SELDOM_NEEDED if not any(it.startswith(f"{name}.") for it in used))]


def _private(files: list[Entry], scratch: Path) -> list[Entry]:
    return [(to, without_home(source, scratch), kind) for to, source, kind in files]


def _is_wanted(entry: Entry) -> bool:
    to, _, kind = entry
    is_record = Path(to).parts[0].endswith((".dist-info", ".egg-info"))  # of how a package was installed
    # On Linux the libraries find each other without links, which not every archive or memory stick keeps.
    is_spare_link = kind == "SYMLINK" and sys.platform == "linux"
    return not (is_spare_link or (is_record and Path(to).name != "METADATA"))


def _build_settings() -> list[str]:
    return [path.stem for path in Path(os.__file__).parent.glob("_sysconfigdata*.py")]


def _home_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


if __name__ == "__main__":
    scratch, *plugins = map(Path, sys.argv[1:])
    unneeded = _unneeded(scratch / "game", plugins)  # before the packager imports any of them itself
    os.environ["PYINSTALLER_CONFIG_DIR"] = str(scratch / "packager")
    from PyInstaller.__main__ import run

    spec = "from __main__ import *\nbuild(scratch, plugins, unneeded)\n"
    (scratch / "game.spec").write_text(spec)
    run(["--log-level=WARN", "--distpath=dist", "--workpath=work", "game.spec"])
