"""The level's rules: which have fired, and what each of the others is waiting for."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.sim.logic.explain import explain_rules
from brodilka.sim.world import World
from brodilka.view.panels.theme import ACCENT, FAINT, GOOD, TEXT, WARNING
from brodilka.view.panels.widgets import say

PAGE = 20  # rules
INDENT = 12  # pixels


class RulesPanel:
    def __init__(self) -> None:
        self._page = 1

    def draw(self, world: World) -> None:
        count = len(world.kit.level.rules)
        if flags := world.rules.state.flags:
            say(f"Flags set: {', '.join(sorted(flags)[:PAGE])}{'…' * (len(flags) > PAGE)}", FAINT)
        if (pages := -(-count // PAGE)) > 1:
            self._page = imgui.slider_int("##page", self._page, 1, pages, f"Page %d of {pages}")[1]
        first = (min(max(self._page, 1), pages) - 1) * PAGE
        for report in explain_rules(world.rules, range(first, min(first + PAGE, count))):
            imgui.separator()
            say(f"{report.title}: {report.status}", ACCENT if report.firings else TEXT)
            for depth, holds, text in report.clauses:
                imgui.indent(INDENT * (depth + 1))
                sign, color = (icons.ICON_FA_CHECK, GOOD) if holds else (icons.ICON_FA_XMARK, WARNING)
                say(f"{sign} {text}", color)
                imgui.unindent(INDENT * (depth + 1))
            say(f"then {report.deeds}", FAINT)
