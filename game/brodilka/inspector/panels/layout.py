"""Lays out the inspector's windows: the creature and the GameMaster, the timeline, and a comparison."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.core.arrays import Ints
from brodilka.inspector.colors import PANIC, RUMOUR, activity_color
from brodilka.inspector.emotion_log import EmotionLog
from brodilka.inspector.panels.comparison import ComparisonPanel
from brodilka.inspector.panels.comparison_maps import ComparisonMaps
from brodilka.inspector.panels.game_master import draw_game_master
from brodilka.inspector.panels.map_picture import MapPicture
from brodilka.inspector.panels.mind import MindPanel
from brodilka.inspector.panels.rules import RulesPanel
from brodilka.inspector.panels.states import draw_states
from brodilka.inspector.panels.timeline import Timeline
from brodilka.inspector.panels.traits import draw_traits
from brodilka.inspector.picking import nearest_creature
from brodilka.inspector.playback import Playback
from brodilka.inspector.subject import Subject
from brodilka.inspector.what_if import Comparison
from brodilka.view.panels.host import Panels
from brodilka.view.panels.pen import Area
from brodilka.view.panels.theme import FAINT, TEXT, tint
from brodilka.view.panels.widgets import FIXED, button, same_line_if_room, say

WIDTH, LEAST_WIDTH, EDGE, STATUS_BAR = 336, 280, 8, 24  # pixels
LEAST_TIMELINE_WIDTH = 600  # with less room beside the side panel, the timeline goes under it
SENTENCE_LINES = 5
MOST_RUNNERS = 5  # buttons for a chain


class InspectorLayout:
    def __init__(self, playback: Playback, panels: Panels, select: Callable[[int | None], None]) -> None:
        self._playback, self._panels, self._select = playback, panels, select
        self.emotions, self._timeline = EmotionLog(playback), Timeline(playback)
        self._mind, self._rules = MindPanel(self.emotions), RulesPanel()
        self.comparing: ComparisonPanel | None = None
        self.timeline_height = 0.0

    @property
    def is_scrubbed(self) -> bool:
        return self._timeline.is_dragged

    def draw(self, area: Area, subject: Subject | None) -> None:
        left, top, width, height = area[0] + EDGE, area[1] + EDGE, area[2] - 2 * EDGE, area[3] - 2 * EDGE
        if self.comparing:
            across, down = imgui.get_io().display_size
            self._draw_comparison(self.comparing, (EDGE, EDGE, across - 2 * EDGE, down - 2 * EDGE))
            return
        self.emotions.update(may_recall=not self._timeline.is_dragged and self._playback.target is None)
        beside, indent = imgui.get_io().display_size.x - area[0] - area[2], 0
        if beside >= LEAST_WIDTH:  # over the editor's own panel, which leaves its small view clear
            _place((area[0] + area[2], area[1], beside, imgui.get_io().display_size.y - area[1] - STATUS_BAR))
        elif width - WIDTH - EDGE >= LEAST_TIMELINE_WIDTH:
            indent = WIDTH + EDGE
            _place((left, top, WIDTH, height))
        else:
            _place((left, top, min(WIDTH, width), height - self.timeline_height - EDGE))
        if imgui.begin("Inspected creature", None, FIXED)[0]:
            self._draw_picker(subject)
            self._draw_tabs(subject)
        imgui.end()

        imgui.set_next_window_pos((left + indent, top + height), pivot=(0, 1))
        imgui.set_next_window_size((width - indent, 0))
        if imgui.begin("Rewind timeline", None, FIXED)[0] and self._timeline.draw():
            comparison = Comparison(self._playback.recorder, self._playback.changes)
            self.comparing, self._playback.paused = ComparisonPanel(comparison, self._maps), True
        self.timeline_height = imgui.get_window_height()
        imgui.end()

    @cached_property
    def _maps(self) -> ComparisonMaps:
        return ComparisonMaps(self._panels, MapPicture(self._playback.recorder.world))

    def _draw_comparison(self, panel: ComparisonPanel, area: Area) -> None:
        _place(area)
        flags = FIXED & ~imgui.WindowFlags_.no_title_bar | imgui.WindowFlags_.no_scroll_with_mouse
        is_shown, stays_open = imgui.begin("Two outcomes of the same commands", True, flags)
        if is_shown and panel.draw():
            self._playback.rewrite(panel.comparison.changes)
            stays_open = False
        imgui.end()
        if not stays_open:
            self.comparing, row = None, panel.comparison.subject
            if row is not None and row < len(self._playback.recorder.world.creatures):
                self._select(row)

    def _draw_picker(self, subject: Subject | None) -> None:
        world = self._playback.recorder.world
        if not len(world.creatures):
            say("This level has no creatures.", FAINT)
            return
        imgui.set_next_item_width(112)
        typed, number = imgui.input_int("##row", subject.id if subject else 0)
        imgui.set_item_tooltip("Any creature, by its number")
        if typed:
            self._select(_row_for(number, subject.id if subject else 0, world.creatures.id))
        imgui.same_line(0, 3)
        if button(icons.ICON_FA_LOCATION_CROSSHAIRS, "The living creature nearest to the player"):
            self._select(nearest_creature(world))
        if subject is None:
            say("Click a creature to see why it does what it does.", FAINT)
            return
        imgui.same_line()
        say(subject.name)
        # Of a fixed height, so that what is under it does not jump as the sentence changes.
        height = SENTENCE_LINES * imgui.get_text_line_height() + imgui.get_frame_height_with_spacing()
        if imgui.begin_child("sentence", (0, height)):
            color = activity_color(subject.explanation.activity) if subject.is_alive else TEXT
            say(subject.explanation.sentence, color)
            if subject.runners:
                self._draw_chain(subject.runners, PANIC)
            else:
                self._draw_chain(subject.tellers, RUMOUR)
        imgui.end_child()

    def _draw_chain(self, chain: list[int], color: str) -> None:
        if chain:
            imgui.text_colored(tint(color), "Go to")
        for runner in chain if len(chain) <= MOST_RUNNERS else [*chain[: MOST_RUNNERS - 1], chain[-1]]:
            name = f"#{self._playback.recorder.world.creatures.id[runner]}"
            same_line_if_room(name, 12)
            if imgui.small_button(name):
                self._select(runner)

    def _draw_tabs(self, subject: Subject | None) -> None:
        has_rules = ["Rules"] if self._playback.recorder.world.kit.level.rules else []
        if imgui.begin_tab_bar("tabs"):
            for name in ("Mind", "Traits", "States", "GameMaster", *has_rules):
                if imgui.begin_tab_item(name)[0]:
                    if imgui.begin_child(name):
                        self._draw_tab(name, subject)
                    imgui.end_child()
                    imgui.end_tab_item()
            imgui.end_tab_bar()

    def _draw_tab(self, name: str, subject: Subject | None) -> None:
        if name == "GameMaster":
            draw_game_master(self._playback)
        elif name == "Rules":
            self._rules.draw(self._playback.recorder.world)
        elif subject and name == "Mind":
            self._mind.draw(subject)
        elif subject and name == "Traits":
            draw_traits(subject, self._playback)
        elif subject:
            draw_states(subject)


def _place(area: Area) -> None:
    imgui.set_next_window_pos(area[:2])
    imgui.set_next_window_size(area[2:])


def _row_for(number: int, last: int, ids: Ints) -> int:
    """Ids have gaps, so take the nearest in the direction that the number was moved."""
    is_ahead = ids >= number if number >= last else ids <= number
    return int(np.lexsort((np.abs(ids - number), ~is_ahead))[0])
