"""Brings a mesh or a species file into the level, once it has been read without fault."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from brodilka.content.level.objects import MeshFile
from brodilka.core.files import reference_to
from brodilka.editor.catalogue import ORIGIN
from brodilka.editor.panels.file_menu import MESH_SUFFIXES, Filing
from brodilka.editor.workbench import Workbench
from brodilka.view.panels import printable


def choose_mesh(bench: Workbench, filing: Filing, take: Callable[[MeshFile], object]) -> None:
    def use(file: Path) -> None:
        mesh = MeshFile(
            position=ORIGIN,
            name=printable(file.stem)[:200],
            file=reference_to(file, bench.level.path),
        )
        with filing.reporting("The mesh cannot be used"):
            bench.supplies.whole_kit(replace(bench.level, objects=(mesh,)))
            take(mesh)

    filing.choose_file("Add a mesh", MESH_SUFFIXES, use)


def choose_species(bench: Workbench, filing: Filing) -> None:
    def use(file: Path) -> None:
        level = bench.level
        level = replace(level, species=tuple(dict.fromkeys([*level.species, reference_to(file, level.path)])))
        with filing.reporting("The species cannot be used"):
            bench.supplies.whole_kit(replace(level, objects=()))
            bench.edit("Add species", level)

    filing.choose_file("Add a species", (".toml",), use)
