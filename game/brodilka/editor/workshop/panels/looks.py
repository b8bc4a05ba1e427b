"""The looks' page: which model or parts it wears, their shapes, colours and gait, or a glTF file's clips."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import msgspec
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.models.format import GLTF_SUFFIXES, POSES, Form, Model, Shape
from brodilka.content.schema import read_toml
from brodilka.content.species.files import bundled
from brodilka.content.species.format import Species
from brodilka.content.species.parts import SLOTS, Part, Parts
from brodilka.core.files import reference_to
from brodilka.editor.edits import FieldPath, value_at
from brodilka.editor.form_fields import fields_of
from brodilka.editor.panels.field_widgets import LABEL_WIDTH
from brodilka.editor.workshop import shape_edits
from brodilka.editor.workshop.changes import change_looks, wear
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.mind_edits import checked_name
from brodilka.editor.workshop.outfit import Outfit
from brodilka.editor.workshop.panels.pickers import picked
from brodilka.editor.workshop.panels.species_form import TRAIT_NAMES, SpeciesForm, edit_name, species_form
from brodilka.editor.workshop.species_files import data_of, given
from brodilka.view.panels.theme import FAINT, ink
from brodilka.view.panels.widgets import button, icon_button, lit_button, printable, row, say

ChooseFile = Callable[[str, tuple[str, ...], Callable[[Path], object]], object]
OF_A_FILE = ("height", "turn", "stride", "clips")
LIST_LINES = 9
A_FILE = "a_file…"
NOTHING_CHOSEN = "Click a shape on the turntable or in the list. Drag its handles to move, turn or resize it."


class LooksPage:
    def __init__(self, outfit: Outfit, choose_file: ChooseFile) -> None:
        self._outfit, self._bench, self._choose_file = outfit, outfit.bench, choose_file

    def draw(self) -> None:
        imgui.begin_child("model", (imgui.get_content_region_avail().x * 0.48, 0))
        self._draw_source()
        species_form(self._bench, unset="the model's own").draw(fields_of(Species)["color"])
        if self._outfit.worn:
            self._draw_parts()
        is_gltf = self._outfit.model.file is not None
        if not is_gltf:
            self._draw_shapes()
        form, keys = self._form(), self._outfit.model_keys
        has_gait = not keys or keys[0] == "body"
        for name in OF_A_FILE if is_gltf else ("color", *["gait"] * has_gait, "joints"):
            field = fields_of(Model)[name]
            form.draw(replace(field, title="Coat") if name == "color" else field, keys)
        imgui.end_child()
        imgui.same_line()
        imgui.begin_child("shape")
        if self._outfit.chosen:
            self._draw_shape()
        elif is_gltf:
            self._draw_clips()
        else:
            say(NOTHING_CHOSEN, FAINT)
        imgui.end_child()

    def _form(self) -> SpeciesForm:
        looks = self._bench.draft.reading.looks
        said, clips = _said(looks), self._clip_names()

        def on_change(path: FieldPath, value: Any) -> None:
            if path[-1] == "form" and value:
                self._outfit.set_fields("Set form", shape_edits.reformed(value_at(looks, path[:-1]), value))
            else:
                self._bench.attempt(change_looks, edit_name(path, value), {path: value}, gesture=path)

        return SpeciesForm(
            [looks],
            on_change,
            choices={("clips", pose): clips for pose in POSES if clips},
            unset="none",
            is_own=lambda path: given(said, path) is not None,
            keys={"adds": TRAIT_NAMES},
            decimals=3,
        )

    def _draw_source(self) -> None:
        draft = self._bench.draft
        key = "parts" if self._outfit.worn else "model"
        own = given(data_of(draft.text), (key,))
        name = (
            own if isinstance(own, str) else self._outfit.model.file or ("its own" if own else "its base's")
        )
        shown = printable(Path(name).name).replace("#", "")
        opens = imgui.button(f"{key.capitalize()}: {shown}###looks source", (-1, 0))
        imgui.set_item_tooltip("Start from other looks. Bundled ones are copied when you first change them.")
        options = {A_FILE: "A glTF model, or a model or parts file"}
        options |= {f"{name}_parts": "Heads, bodies and shells" for name in bundled("parts")}
        chosen = picked("source", opens, options | dict.fromkeys(bundled("models"), "A bundled model"))
        if chosen == A_FILE:
            self._choose_file("Choose its looks", (*GLTF_SUFFIXES, ".toml"), self._wear_file)
        elif chosen:
            self._bench.attempt(
                wear, "parts" if chosen in options else "model", chosen.removesuffix("_parts")
            )

    def _wear_file(self, file: Path) -> None:
        def wear_it(draft: Draft) -> None:
            is_parts = file.suffix.casefold() == ".toml" and SLOTS[0] in map(str.casefold, read_toml(file))
            wear(draft, "parts" if is_parts else "model", reference_to(file, draft.path))

        self._bench.attempt(wear_it)

    def _draw_parts(self) -> None:
        outfit, parts = self._outfit, self._bench.draft.reading.looks
        for slot, name in outfit.worn.items():
            imgui.push_id(slot)
            choices = getattr(parts, slot)
            with lit_button(slot == outfit.slot):
                if imgui.button(f"{slot.capitalize()}###{slot} slot", (56, 0)):
                    outfit.put_on(slot, name)
            imgui.same_line(0, 2)
            width = imgui.get_content_region_avail().x - 2 * imgui.get_frame_height() - 4
            opens = imgui.button(f"{printable(name).replace('#', '')}###{slot} part", (width, 0))
            if chosen := picked("part", opens, {it: _adds(part) for it, part in choices.items()}):
                outfit.put_on(slot, chosen)
            imgui.same_line(0, 2)
            opens = icon_button(icons.ICON_FA_CLONE, "Copy it")
            if typed := picked("copy", opens, {}, or_new="The copy's name"):
                outfit.put_on(slot, self._bench.attempt(_copy_part, slot, name, typed) or name)
            imgui.same_line(0, 2)
            if icon_button(icons.ICON_FA_TRASH, "Remove it") and len(choices) > 1:
                self._bench.attempt(change_looks, "Remove part", {(slot, name): None})
            imgui.pop_id()
        form = self._form()
        for field in sorted(fields_of(Part).values(), key=lambda field: field.kind == "table"):
            if field.name != "model":
                form.draw(field, outfit.model_keys[:2])

    def _draw_shapes(self) -> None:
        outfit, model = self._outfit, self._outfit.model
        imgui.separator_text("Shapes")
        height = min(len(model.shapes), LIST_LINES) * imgui.get_text_line_height_with_spacing()
        imgui.begin_child("shapes", (0, height + 6), imgui.ChildFlags_.frame_style)
        chosen, coat = outfit.chosen, self._bench.draft.species.color or model.color
        for at, shape in enumerate(model.shapes):
            keys, (x, y) = (*outfit.model_keys, "shapes", at), imgui.get_cursor_screen_pos()
            words = f"{shape.role}: {shape.form.replace('_', ' ')}{', a pair' * shape.mirror}"
            if row(str(at), f"     {words}", keys == chosen):
                outfit.choose(keys)
            imgui.get_window_draw_list().add_circle_filled((x + 6, y + 8), 5, ink(shape.color or coat))
        imgui.end_child()
        opens = imgui.button(f"{icons.ICON_FA_PLUS} Shape###add shape")
        if form := picked("form", opens, dict.fromkeys(get_args(Form), "")):
            fields = shape_edits.reformed(Shape(), form)
            top = round(self._bench.draft.species.height * 1.1, 2)
            outfit.add(
                "Add shape", Shape(form=fields["form"], path=fields["path"] or (), at=(0, min(top, 9), 0))
            )
        imgui.same_line(0, 2)
        if button(f"{icons.ICON_FA_CLONE}###duplicate shape", "Duplicate (Ctrl+D)", enabled=bool(chosen)):
            outfit.duplicate()
        imgui.same_line(0, 2)
        if button(f"{icons.ICON_FA_TRASH}###remove shape", "Remove (Delete)", enabled=bool(chosen)):
            outfit.delete()

    def _draw_shape(self) -> None:
        keys, form = self._outfit.chosen, self._form()
        shape = self._outfit.shapes[keys]
        unused = ("size", "taper") if shape.path else ("path", "widths")
        imgui.push_id(str(hash(keys)))
        for field in sorted(fields_of(Shape).values(), key=lambda field: field.kind == "list"):
            if field.name == "joint" and shape.joint is None:
                imgui.align_text_to_frame_padding()
                imgui.text_disabled("Joint")
                imgui.same_line(LABEL_WIDTH)
                if button("Give it its own###own joint", field.help):
                    self._outfit.set_fields("Set joint", {"joint": shape.at})
            elif field.name not in unused:
                form.draw(field, keys)
        imgui.pop_id()

    def _clip_names(self) -> list[str]:
        model = self._bench.last_loaded and self._bench.last_loaded.model
        rig = model.rig if isinstance(model, Model) else None
        return list(dict.fromkeys([*(clip.name for clip in rig.clips), *rig.unused])) if rig else []

    def _draw_clips(self) -> None:
        model = self._bench.last_loaded and self._bench.last_loaded.model
        say("Its shapes and colours are the file's. These clips play; the other poses have stand-ins.", FAINT)
        for clip in model.rig.clips if isinstance(model, Model) and model.rig else ():
            say(f"{clip.pose}: {clip.name}")


def _said(looks: Model | Parts) -> Any:
    """All that is not at its default, as plain data."""
    return msgspec.json.decode(msgspec.json.encode(looks))


def _adds(part: Part) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {amount:+g}" for name, amount in part.adds.items())


def _copy_part(draft: Draft, slot: str, name: str, typed: str) -> str:
    choices = getattr(draft.reading.looks, slot)
    copy, part = checked_name(typed, choices), _said(choices[name])
    model: dict[FieldPath, Any] = {
        (slot, copy, "model", key): value for key, value in part.pop("model", {}).items()
    }
    change_looks(draft, "Copy part", {(slot, copy): part, **model})
    return copy
