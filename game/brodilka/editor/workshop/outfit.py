"""Which of a species' parts are on show, and which shape of its looks is chosen."""

from typing import Any

from msgspec.structs import replace

from brodilka.content.models.format import Model, Shape
from brodilka.content.species.format import Species
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.content.species.traits import Traits
from brodilka.editor.edits import value_at
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.changes import change_looks
from brodilka.editor.workshop.shape_edits import Fields
from brodilka.editor.workshop.statements import Keys


class Outfit:
    """Keys start at the looks: a model's are empty, and a part's are as in ("head", "round", "model")."""

    def __init__(self, bench: SpeciesBench) -> None:
        self.bench = bench
        self.slot = SLOTS[1]  # whose part is being edited
        self.point: int | None = None  # of the chosen tube
        self._worn: dict[str, str] = {}
        self._chosen: Keys = ()

    @property
    def worn(self) -> dict[str, str]:
        """The part in each slot; empty for a whole model."""
        looks = self.bench.draft.reading.looks
        choices = {slot: getattr(looks, slot) for slot in SLOTS if isinstance(looks, Parts)}
        return {
            slot: self._worn[slot] if self._worn.get(slot) in it else next(iter(it))
            for slot, it in choices.items()
        }

    @property
    def model_keys(self) -> Keys:
        return (self.slot, worn[self.slot], "model") if (worn := self.worn) else ()

    @property
    def model(self) -> Model:
        return value_at(self.bench.draft.reading.looks, self.model_keys)

    @property
    def shapes(self) -> dict[Keys, Shape]:
        """All that are on show."""
        models: list[Keys] = [(slot, name, "model") for slot, name in self.worn.items()] or [()]
        looks = self.bench.draft.reading.looks
        return {
            (*keys, "shapes", at): shape
            for keys in models
            for at, shape in enumerate(value_at(looks, keys).shapes)
        }

    @property
    def chosen(self) -> Keys:
        """Empty if none is, or an undo has taken it away."""
        return self._chosen if self._chosen in self.shapes else ()

    def choose(self, keys: Keys) -> None:
        self._chosen, self.point = keys, None
        self.slot = str(keys[0]) if len(keys) > 2 else self.slot

    def put_on(self, slot: str, name: str) -> None:
        self._worn[slot], self.slot = name, slot
        self.choose(())

    def on_show(self) -> Species | None:
        """At size 1, with only the parts that it wears. A glTF model is shown as it was last loaded."""
        looks, species = self.bench.draft.reading.looks, self.bench.draft.species
        if isinstance(looks, Parts):
            worn: Any = {slot: {name: getattr(looks, slot)[name]} for slot, name in self.worn.items()}
            return Species(parts=Parts(**worn), color=species.color)
        if looks.file is None:
            return Species(model=looks, color=species.color)
        return self.bench.last_loaded and replace(self.bench.last_loaded, traits=Traits())

    def set_fields(self, name: str, fields: Fields, gesture: Any = None) -> None:
        """Of the chosen shape."""
        shape = self.shapes[keys := self.chosen]
        values = {(*keys, key): it for key, it in fields.items() if it != getattr(shape, key)}
        self.bench.attempt(change_looks, name, values, gesture)

    def add(self, name: str, shape: Shape) -> None:
        keys = (*self.model_keys, "shapes", len(self.model.shapes))
        self.bench.attempt(change_looks, name, {keys: shape})
        self.choose(keys)

    def duplicate(self) -> None:
        if self.chosen:
            shape = self.shapes[self.chosen]
            self.add(
                "Duplicate shape", replace(shape, at=(shape.at[0], round(shape.at[1] + 0.05, 3), shape.at[2]))
            )

    def delete(self) -> None:
        if self.chosen:
            self.bench.attempt(change_looks, "Remove shape", {self.chosen: None})
            self.choose(())
