"""The two outcomes side by side: maps, the subject's reasons, and figures, all at one moment."""

from itertools import groupby

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.inspector.colors import activity_color
from brodilka.inspector.panels.comparison_maps import ComparisonMaps
from brodilka.inspector.playback import clock
from brodilka.inspector.what_if import Comparison, Sample, describe
from brodilka.view.panels.charts import Strip, swatches
from brodilka.view.panels.theme import ACCENT, FAINT, TEXT, tint
from brodilka.view.panels.widgets import button, say

CHART_HEIGHT, RIBBON_HEIGHT, FIGURE_HEIGHT, LEAST_MAP_HEIGHT = 44, 12, 44, 120  # pixels
SENTENCE_LINES = 2
MOST_FIGURES = 4
UNDER_WORDS = 0.6  # of a chart's height
RECORDED, CHANGED = "#8fc7ff", ACCENT


class ComparisonPanel:
    def __init__(self, comparison: Comparison, maps: ComparisonMaps) -> None:
        self.comparison, self._maps = comparison, maps
        self.moment = 0.0  # in samples
        self._is_playing = self._is_framed = False
        self._footer = 0.0  # pixels under the maps, as last drawn

    def draw(self) -> bool:
        """Returns whether the changed run is to replace the recorded one."""
        comparison = self.comparison
        changes = " and ".join(describe(change, comparison.world) for change in comparison.changes)
        say(f"What if, from {clock(comparison.first_tick)}, {changes}?", ACCENT)
        if not comparison.is_done:
            self._work()
            return False
        say(summary_of(comparison))
        at = int(self.moment)
        width = (imgui.get_content_region_avail().x - imgui.get_style().item_spacing.x) / 2
        height = max(imgui.get_content_region_avail().y - self._footer, LEAST_MAP_HEIGHT)
        top = imgui.get_cursor_pos_y()
        self._draw_side("As recorded", RECORDED, comparison, comparison.recorded, at, (width, height))
        imgui.same_line()
        self._draw_side("With the change", CHANGED, comparison, comparison.changed, at, (width, height))
        self._draw_figures(comparison, at)
        is_kept = self._draw_controls(comparison, at)
        self._footer = imgui.get_cursor_pos_y() - top - height
        return is_kept

    def _work(self) -> None:
        comparison = self.comparison
        comparison.update()
        played = comparison.recorded[-1].tick - comparison.first_tick if comparison.recorded else 0
        imgui.progress_bar(played / (comparison.last_tick - comparison.first_tick), (-1, 0), "Playing both")
        if not comparison.is_done:
            return
        if comparison.subject is None and comparison.parted_at is not None:
            self.comparison = comparison.following(comparison.telling_creature)
        elif not self._is_framed:
            self._is_framed, self.moment = True, comparison.telling_moment
            self._maps.frame(comparison)

    def _draw_side(
        self,
        title: str,
        color: str,
        comparison: Comparison,
        run: list[Sample],
        at: int,
        size: tuple[float, float],
    ) -> None:
        imgui.push_id(title)
        imgui.begin_group()
        imgui.text_colored(tint(color), title)
        if (clicked := self._maps.draw(comparison, run, at, size)) is not None:
            self.comparison = comparison.following(clicked)
        if comparison.subject is not None:
            ribbon, start = Strip("ribbon", RIBBON_HEIGHT, size[0]), 0
            for activity, samples in groupby(sample.activities[comparison.subject] for sample in run):
                end = start + len(list(samples))
                ribbon.fill(
                    start / len(run), end / len(run), activity_color(comparison.activity_names[activity])
                )
                start = end
            self._scrub(ribbon, len(run))
            if imgui.begin_child("sentence", (size[0], SENTENCE_LINES * imgui.get_text_line_height() + 2)):
                say(f"#{run[at].ids[comparison.subject]}  {run[at].sentence}")
            imgui.end_child()
        imgui.end_group()
        imgui.pop_id()

    def _draw_figures(self, comparison: Comparison, at: int) -> None:
        """Only those that the change made a difference to."""
        runs = comparison.recorded, comparison.changed
        series = {
            name: np.array([[sample.figures[name] for sample in run] for run in runs])
            for name in comparison.recorded[0].figures
        }
        gaps = {name: np.abs(both[0] - both[1]).max() / max(both.max(), 1) for name, both in series.items()}
        shown = [name for name in sorted(gaps, key=lambda name: -gaps[name]) if gaps[name] > 0][:MOST_FIGURES]
        spacing = imgui.get_style().item_spacing.x
        width = (imgui.get_content_region_avail().x + spacing) / max(len(shown), 1) - spacing
        for place, name in enumerate(shown):
            if place:
                imgui.same_line()
            both, strip = series[name], Strip(f"figure {place}", FIGURE_HEIGHT, width)
            for values, color in zip(both, (RECORDED, CHANGED), strict=True):
                strip.plot(
                    np.linspace(0, 1, len(values)), UNDER_WORDS * (values - both.min()) / np.ptp(both), color
                )
            self._scrub(strip, both.shape[1], UNDER_WORDS)
            strip.write(
                0, f"{name}: {round(both[0, at], 2):g} as recorded, {round(both[1, at], 2):g} changed", TEXT
            )

    def _draw_controls(self, comparison: Comparison, at: int) -> bool:
        last = len(comparison.differing) - 1
        if self._is_playing:
            self.moment = min(self.moment + imgui.get_io().delta_time / THINK, last)
            self._is_playing = self.moment < last
        chart = Strip("differing", CHART_HEIGHT)
        shares = np.divide(comparison.differing, max(*comparison.differing, 1))
        chart.plot(np.linspace(0, 1, last + 1), UNDER_WORDS * shares, TEXT)
        self._scrub(chart, last + 1, UNDER_WORDS)
        time = clock(comparison.recorded[at].tick)
        chart.write(0, f"{time}  creatures that differ: {comparison.differing[at]}", TEXT)
        if button(f"{icons.ICON_FA_PAUSE if self._is_playing else icons.ICON_FA_PLAY}###play", "Play both"):
            self._is_playing, self.moment = not self._is_playing, 0 if at == last else self.moment
        imgui.same_line()
        is_kept = button(
            "Keep the change", "Put it in the recording, in place of what happened, and watch it"
        )
        imgui.same_line()
        present = np.union1d(comparison.recorded[at].activities, comparison.changed[at].activities)
        swatches({name: activity_color(name) for name in (comparison.activity_names[one] for one in present)})
        say("Ringed creatures differ. Drag and scroll the maps; click a creature for its reasons.", FAINT)
        return is_kept

    def _scrub(self, strip: Strip, samples: int, height: float = 1) -> None:
        if strip.is_held:
            self.moment, self._is_playing = round(strip.pointer * (samples - 1)), False
        strip.mark(int(self.moment) / (samples - 1), TEXT, 2, height)


def summary_of(comparison: Comparison) -> str:
    seconds, parted = (comparison.last_tick - comparison.first_tick) / TICKS_PER_SECOND, comparison.parted_at
    if parted is None:
        words = f"No creature does anything differently in the next {seconds:.0f} s."
    else:
        after = (comparison.recorded[parted].tick - comparison.first_tick) / TICKS_PER_SECOND
        words = (
            f"The two part after {after:.1f} s. After {seconds:.0f} s, "
            f"{comparison.differing[-1]:,} of {len(comparison.world.creatures):,} creatures differ."
        )
    if comparison.recorded_to < comparison.last_tick:
        words += (
            f" The recording ends at {clock(comparison.recorded_to)}; from there the player stands still."
        )
    return words
