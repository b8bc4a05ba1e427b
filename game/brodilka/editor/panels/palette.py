"""The palette of objects, creatures and props."""

from collections.abc import Callable

from imgui_bundle import imgui

from brodilka.content.level.objects import LevelObject
from brodilka.content.species.format import Species
from brodilka.editor import catalogue
from brodilka.editor.tools.markers import LOOKS, look
from brodilka.view.panels.widgets import heading, tile_grid


def draw_palette(
    species: dict[str, Species],
    armed: LevelObject | None,
    arm: Callable[[LevelObject], object],
    choose_mesh: Callable[[], object],
) -> None:
    """A press arms a thing, so it can be clicked into the view or dragged there."""
    sections = {
        "Objects": catalogue.objects(),
        "Creatures": catalogue.spawns(species),
        "Props": catalogue.props(),
    }
    for section, templates in sections.items():
        if not heading(section):
            continue
        tiles = {name: (look(template)[0], template == armed) for name, template in templates.items()}
        tiles |= {"mesh…": (LOOKS["mesh"][0], False)} if section == "Objects" else {}
        imgui.push_id(section)
        pressed = tile_grid(tiles)
        imgui.pop_id()
        if pressed in templates:
            arm(templates[pressed])
        elif pressed:
            choose_mesh()
