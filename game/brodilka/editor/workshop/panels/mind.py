"""The mind's page: emotions and activities with their present strengths, and the curves of the chosen one."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.ai.explain import Explanation
from brodilka.content.species.format import EMOTIONS
from brodilka.editor.workshop import mind_edits
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.panels.activity_form import draw_selected, exists
from brodilka.editor.workshop.panels.pickers import picked
from brodilka.editor.workshop.panels.reasons import Reasons
from brodilka.editor.workshop.statements import Keys
from brodilka.inspector.colors import EMOTION_COLORS, OWN_EMOTION_COLORS, activity_color
from brodilka.view.panels.charts import bar
from brodilka.view.panels.theme import ACCENT, FAINT, ink
from brodilka.view.panels.widgets import say

LIST_WIDTH = 160  # pixels


class MindPage:
    def __init__(self, bench: SpeciesBench) -> None:
        self._bench, self._reasons = bench, Reasons(bench)

    def draw(self, explanation: Explanation | None) -> None:
        bench = self._bench
        if not exists(bench, bench.selected) or bench.selected[0] == "states":
            bench.selected = next((("activities", name) for name in bench.draft.species.activities), ())
        imgui.begin_child("list", (LIST_WIDTH, 0))
        self._draw_emotions(explanation)
        self._draw_activities(explanation)
        imgui.end_child()
        imgui.same_line()
        imgui.begin_child(f"chosen {hash(bench.selected)}")
        if bench.selected:
            draw_selected(bench)
        if exists(bench, bench.selected):
            self._reasons.draw(bench.selected, _color(bench.selected), explanation)
        imgui.end_child()

    def _draw_emotions(self, explanation: Explanation | None) -> None:
        emotions = self._bench.draft.species.emotions
        imgui.separator_text("Emotions")
        for name in emotions:
            level = explanation.emotions.get(name) if explanation else None
            self._draw_entry(("emotions", name), level or 0, level)
        opens = imgui.button(f"{icons.ICON_FA_PLUS} Emotion###add emotion")
        options = {name: "" for name in EMOTIONS if name not in emotions}
        typed = picked("emotion", opens, options, or_new="One of these, or a name of its own, then Enter")
        if typed and (added := self._bench.attempt(mind_edits.add_emotion, typed)):
            self._bench.selected = "emotions", added

    def _draw_activities(self, explanation: Explanation | None) -> None:
        activities = self._bench.draft.species.activities
        scores = {score.activity: score.value for score in explanation.scores} if explanation else {}
        highest = max((activity.priority for activity in activities.values()), default=0) or 1
        imgui.separator_text("Activities")
        for name in activities:
            is_running = explanation is not None and explanation.activity == name
            self._draw_entry(
                ("activities", name), scores.get(name, 0) / highest, scores.get(name), is_running
            )
        add_activity_button(self._bench)
        if not explanation:
            say("Drop one into the arena to see its values here.", FAINT)

    def _draw_entry(self, keys: Keys, share: float, value: float | None, is_running: bool = False) -> None:
        name = f"{icons.ICON_FA_PLAY} " * is_running + str(keys[1]).replace("_", " ")
        figure = "" if value is None else f"{value:.2f}"
        if bar(name, share, figure, _color(keys), key=".".join(map(str, keys))):
            self._bench.selected = keys
        if keys == self._bench.selected:
            corners = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            imgui.get_window_draw_list().add_rect(*corners, ink(ACCENT), 3)


def add_activity_button(bench: SpeciesBench) -> None:
    opens = imgui.button(f"{icons.ICON_FA_PLUS} Activity###add activity")
    typed = picked("activity", opens, {}, or_new="Its name, such as flee, then Enter")
    if typed and (added := bench.attempt(mind_edits.add_activity, typed)):
        bench.selected = "activities", added


def _color(keys: Keys) -> str:
    name = str(keys[1])
    return EMOTION_COLORS.get(name, OWN_EMOTION_COLORS[0]) if keys[0] == "emotions" else activity_color(name)
