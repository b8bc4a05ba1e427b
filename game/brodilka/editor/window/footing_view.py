"""Whose footing is shown, and the key to its colours."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.objects import Spawn
from brodilka.editor.background_checks import CheckRequest
from brodilka.editor.edits import of_type
from brodilka.editor.footing import SURVEY_REACH, WalkLimits
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.field_widgets import WIDGETS
from brodilka.editor.transforms import snapped
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.window.footing_marks import LEGEND
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.theme import tint

SIGNS = {"hops up": icons.ICON_FA_PLAY, "drops down": icons.ICON_FA_PLAY, "refuses": icons.ICON_FA_MINUS}


class FootingView:
    """It follows the selected spawn, with that spawn's pins and parts, or else a chosen species."""

    def __init__(self, bench: Workbench, view: Viewpoint) -> None:
        self.shown = False
        self.species = "bug"
        self._bench, self._view = bench, view

    def request(self) -> CheckRequest | None:
        if not self.shown:
            return None
        bench = self._bench
        chosen = [thing for thing in bench.document.selected if isinstance(thing, Spawn)][:1]
        self.species = chosen[0].species if chosen else self.species
        traits = bench.assets.typical_traits(*chosen or [Spawn(position=(0, 0, 0), species=self.species)])
        if not traits:
            return None
        spawns = chosen or [it for it in of_type(bench.level, Spawn).values() if it.species == self.species]
        species, size = bench.kit.species[self.species], traits["size"]
        walker = WalkLimits(
            species.radius * size,
            species.height * size,
            traits["max_jump"],
            traits["max_drop"],
            traits["max_leap"],
            tuple(spawn.position for spawn in spawns),
            species.avoids_fire,
        )
        x, _, z = snapped(self._view.focus, SURVEY_REACH / 2).tolist()
        return CheckRequest(bench.level, walker, (x, z))

    def draw_legend(self, request: CheckRequest | None, up_to_date: bool) -> None:
        x, y, _, height = self._view.area
        imgui.set_next_window_pos((x + 8, y + height - 8), imgui.Cond_.always, (0, 1))
        imgui.set_next_window_bg_alpha(0.88)
        flags = imgui.WindowFlags_
        imgui.begin(
            "footing",
            None,
            flags.no_decoration | flags.always_auto_resize | flags.no_docking | flags.no_focus_on_appearing,
        )
        imgui.set_next_item_width(120)
        names = FormField("species", "choice", choices=tuple(sorted(self._bench.kit.species)))
        changed, self.species = WIDGETS["choice"](names, self.species, None)
        if changed:
            self._bench.select(())
        if request and request.walker:
            imgui.same_line()
            walker = request.walker
            leaps = f", leaps {walker.max_leap:.2g} m" if walker.max_leap else ""
            limits = f"hops {walker.max_jump:.2g} m, drops {walker.max_drop:.2g} m{leaps}"
            imgui.text(limits + ("" if up_to_date else "  …"))
        for name, color in LEGEND.items():
            imgui.text_colored(tint(color), SIGNS.get(name, icons.ICON_FA_SQUARE))
            imgui.same_line(0, 2)
            imgui.text(name)
            imgui.same_line(0, 10)
        imgui.end()
