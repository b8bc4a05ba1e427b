"""Brings a mesh or a species file into the level, once it has been read without fault."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from brodilka.content.level.objects import MeshFile
from brodilka.content.meshes.mesh import MESH_SUFFIXES
from brodilka.core.files import reference_to
from brodilka.editor.catalogue import ORIGIN
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.widgets import printable


def choose_mesh(bench: Workbench, file_menu: FileMenu, take: Callable[[MeshFile], object]) -> None:
    def use(file: Path) -> None:
        mesh = MeshFile(
            position=ORIGIN,
            name=printable(file.stem)[:200],
            file=reference_to(file, bench.level.path),
        )
        with file_menu.reporting("The mesh cannot be used"):
            bench.assets.whole_kit(replace(bench.level, objects=(mesh,)))
            take(mesh)

    file_menu.choose_file("Add a mesh", MESH_SUFFIXES, use)


def choose_species(bench: Workbench, file_menu: FileMenu) -> None:
    def use(file: Path) -> None:
        level = bench.level
        level = replace(level, species=tuple(dict.fromkeys([*level.species, reference_to(file, level.path)])))
        with file_menu.reporting("The species cannot be used"):
            bench.assets.whole_kit(replace(level, objects=()))
            bench.edit("Add species", level)

    file_menu.choose_file("Add a species", (".toml",), use)
