"""The inspector: a form for the selection or, with nothing selected, for the level."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from msgspec.structs import replace

from brodilka.content.level.light import Light
from brodilka.content.level.objects import Item, Level, LevelFile, MeshFile, Route, Spawn, Start, type_name
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.core.files import reference_to
from brodilka.editor.edits import FieldPath, of_type, with_value
from brodilka.editor.form_fields import FormField, fields_of, shared_fields
from brodilka.editor.lines import Line
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.panels.form import Form
from brodilka.editor.panels.import_asset import choose_mesh, choose_species
from brodilka.editor.panels.points import draw_points
from brodilka.editor.panels.turntable import Turntable
from brodilka.editor.tools.markers import look
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.theme import ACCENT, tint
from brodilka.view.panels.widgets import icon_button, printable

FLAGS = ("hidden", "locked")  # the outliner shows these
DRAWN = ("points", "pauses")  # these have a list of their own


class Properties:
    def __init__(
        self,
        bench: Workbench,
        turntable: Turntable,
        file_menu: FileMenu,
        edit_species: Callable[[str], object],
    ) -> None:
        self._edit_species = edit_species
        self.wants_to_rename = False
        self._bench, self._turntable, self._file_menu = bench, turntable, file_menu

    def draw(self) -> None:
        # A field being typed into must not carry its text over to the next selection.
        imgui.push_id(str(hash((id(self._bench.document), self._bench.selection))))
        if self._bench.selection:
            self._draw_things(self._bench.document.selected)
        else:
            self._draw_level(self._bench.level)
        imgui.pop_id()
        self.wants_to_rename = False

    def _draw_things(self, things: list[Any]) -> None:
        first = things[0]
        kind = "player start" if isinstance(first, Start) else type_name(first)
        imgui.text_colored(
            tint(ACCENT), f"{look(first)[0]} {kind}" if len(things) == 1 else f"{len(things)} objects"
        )
        if len(things) == 1 and first.__doc__:
            imgui.push_text_wrap_pos()
            imgui.text_disabled(first.__doc__)
            imgui.pop_text_wrap_pos()
        unlocked, types = len(self._bench.movable), set(map(type, things))
        if unlocked < len(things) and imgui.button(f"{icons.ICON_FA_LOCK_OPEN} Unlock to edit"):
            self._bench.set_flag("locked", False, self._bench.selection)
        imgui.begin_disabled(not unlocked)
        form = Form(things, self._set)
        fields = [field for field in shared_fields(things) if field.name not in FLAGS + DRAWN]
        fields.sort(key=lambda field: field.name == "group")
        if any(issubclass(kind, Line) for kind in types):
            fields = [field for field in fields if field.name != "position"]
        if isinstance(first, Item):
            form.choices = {("carriers",): self._bench.words.names(Spawn)}
        are_spawns = types == {Spawn}
        if are_spawns:
            form.choices = {
                ("species",): sorted(self._bench.kit.species),
                ("route",): self._bench.words.names(Route),
            }
            typical = self._bench.assets.typical_traits(first)
            form.inherited = {("traits", name): round(value, 2) for name, value in typical.items()}
            fields = [field for field in fields if field.name not in SLOTS]
        for field in (field for field in fields if field.kind != "group"):
            form.unset = "none" if field.name in ("route", "carriers", "material") else "default"
            self._draw_field(form, field)
        form.unset = "default"
        if types == {MeshFile} and imgui.button("Choose another file…"):
            choose_mesh(self._bench, self._file_menu, lambda mesh: self._set(("file",), mesh.file))
        if len(things) == 1 and isinstance(first, Line):
            draw_points(self._bench, first)
        if are_spawns and len({thing.species for thing in things}) == 1:
            self._draw_parts(things)
        for field in (field for field in fields if field.kind == "group"):
            form.draw(field)
        imgui.end_disabled()

    def _draw_parts(self, spawns: list[Spawn]) -> None:
        """The picture shows the first of a slot's parts until one is pinned."""
        if not (species := self._bench.kit.species.get(spawns[0].species)):
            return
        names = {
            slot: list(getattr(species.parts, slot)) for slot in SLOTS if isinstance(species.parts, Parts)
        }
        pinned = {slot: getattr(spawns[0], slot) for slot in names}
        shown = [names[slot].index(name) if name in names[slot] else 0 for slot, name in pinned.items()]
        self._turntable.draw(species, shown or None)
        if imgui.button(f"{icons.ICON_FA_PAW} Open in the workshop"):
            self._edit_species(spawns[0].species)
        form = Form(spawns, self._set, {(slot,): names[slot] for slot in names}, unset="any")
        for slot in SLOTS:
            if slot in names or any(getattr(spawn, slot) for spawn in spawns):
                form.draw(fields_of(Spawn)[slot])

    def _draw_level(self, level: Level) -> None:
        bench = self._bench
        imgui.text_colored(tint(ACCENT), f"{icons.ICON_FA_MAP} level")

        def change(path: FieldPath, value: Any) -> None:
            label = "Rename level" if path == ("name",) else f"Set {path[0]}".replace("_", " ")
            bench.edit(label, with_value(bench.level, path, value), gesture=path)

        for name in "name", "objective", "ending", "next", "music", "life_cycle":
            self._draw_field(Form([level], change), fields_of(LevelFile)[name])
        if imgui.button("Choose the next level…"):
            self._file_menu.choose_file(
                "The next level",
                (".json",),
                lambda file: change(("next",), reference_to(file, bench.level.path)),
            )
        imgui.separator_text("Light")
        changed, has_light = imgui.checkbox("Time of day and fog", level.light is not None)
        if changed:
            bench.edit("Set light", replace(level, light=Light() if has_light else None))
        elif has_light:
            for field in fields_of(Light).values():
                Form([level], change).draw(field, ("light",))
        imgui.separator_text("Species files")
        for at, reference in enumerate(level.species):
            imgui.push_id(at)
            if icon_button(icons.ICON_FA_XMARK, "Remove"):
                others = level.species[:at] + level.species[at + 1 :]
                bench.edit("Remove species", replace(level, species=others))
            imgui.same_line(0, 2)
            if icon_button(icons.ICON_FA_PEN, "Open in the workshop"):
                self._edit_species(PureWindowsPath(reference).stem.casefold())
            imgui.same_line()
            imgui.text(printable(Path(reference).name))
            imgui.set_item_tooltip(printable(reference))
            imgui.pop_id()
        if imgui.button(f"{icons.ICON_FA_PLUS} Add a species file…"):
            choose_species(bench, self._file_menu)
        imgui.separator_text("Contents")
        creatures: Counter[str] = Counter()
        for spawn in of_type(level, Spawn).values():
            creatures[spawn.species] += spawn.count
        imgui.text(f"Objects: {len(level.objects):,}")
        imgui.text(f"Rules: {len(level.rules):,}")
        for name, count in creatures.most_common():
            imgui.text(f"{printable(name).capitalize()}: {count:,}")

    def _draw_field(self, form: Form, field: FormField) -> None:
        if field.name == "name" and self.wants_to_rename:
            imgui.set_keyboard_focus_here()
        form.draw(field)

    def _set(self, path: FieldPath, value: Any) -> None:
        def how(thing: Any) -> Any:
            if path == ("species",) and value != thing.species:  # another species has other parts
                thing = replace(thing, **dict.fromkeys(SLOTS))
            return with_value(thing, path, value)

        name = next(step for step in reversed(path) if isinstance(step, str)).replace("_", " ")
        if name == "name":
            self._bench.rename(value, gesture=path)
        else:
            self._bench.change(f"Set {name}", how, gesture=path)
