"""The playback controls, the scrubber, and the changes that wait to be compared."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.inspector.playback import RATES, Playback, clock
from brodilka.inspector.what_if import describe
from brodilka.view.panels.charts import Strip
from brodilka.view.panels.theme import ACCENT, ERROR, FAINT, TEXT, WARNING, tint
from brodilka.view.panels.widgets import button, same_line_if_room, say

SCRUBBER_HEIGHT = 30  # pixels
LABEL_ROOM = 70  # pixels for each time written on it
LABEL_STEPS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600)  # seconds
MOST_KILL_MARKS = 300


class Timeline:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.is_dragged = False
        self._span = playback.span  # it stands still under the pointer

    def draw(self) -> bool:
        """Returns whether a comparison was asked for."""
        wants_comparison = bool(self._playback.changes) and self._draw_changes()
        self._draw_controls()
        self._draw_scrubber()
        return wants_comparison

    def _draw_changes(self) -> bool:
        playback = self._playback
        world, changes = playback.recorder.world, playback.changes
        asked = button(
            f"{icons.ICON_FA_CODE_COMPARE} Compare", "Play on from here with and without", lit=True
        )
        imgui.same_line()
        if button("Discard", "Forget these changes"):
            playback.discard_changes()
        imgui.same_line()
        say(f"What if {' and '.join(describe(change, world) for change in changes)}?", ACCENT)
        return asked

    def _draw_controls(self) -> None:
        playback = self._playback
        if button(icons.ICON_FA_BACKWARD_STEP, "One tick back", enabled=playback.tick > playback.span[0]):
            playback.scrub((playback.tick if playback.target is None else playback.target) - 1)
        imgui.same_line(0, 2)
        icon = icons.ICON_FA_PLAY if playback.paused else icons.ICON_FA_PAUSE
        if button(f"{icon}###pause", "Pause or play"):
            playback.toggle_pause()
        imgui.same_line(0, 2)
        if button(icons.ICON_FA_FORWARD_STEP, "One tick on", enabled=playback.is_live or playback.is_rewound):
            playback.single_tick()
        for at, rate in enumerate(RATES):
            imgui.same_line(0, 2 if at else 10)
            if button(f"{rate:g}×", "Slow motion, or fast forward", lit=rate == playback.rate):
                playback.rate = rate
        if playback.is_rewound and not playback.is_replay:
            same_line_if_room("Present Take over", 30)
            if button("Present", "Go back to the end of the recording"):
                playback.scrub(playback.recorder.last_tick)
            imgui.same_line(0, 2)
            if button("Take over", "Play on from here yourself. What was recorded after it is erased."):
                playback.take_over()
        words, color = status_of(playback)
        same_line_if_room(words)
        imgui.text_colored(tint(color), words)

    def _draw_scrubber(self) -> None:
        playback, strip = self._playback, Strip("scrubber", SCRUBBER_HEIGHT)
        if not self.is_dragged:
            self._span = playback.span
        first, last = self._span
        ticks = max(last - first, 1)
        pointed = first + round(strip.pointer * ticks)
        self.is_dragged = strip.is_held
        if strip.is_held and pointed != (playback.tick if playback.target is None else playback.target):
            playback.scrub(pointed)
        elif strip.is_hovered:
            imgui.set_tooltip(f"{clock(pointed)}, tick {pointed:,}")

        def along(tick: int) -> float:
            return min(max((tick - first) / ticks, 0), 1)

        strip.fill(0, along(playback.tick), ACCENT, 0.22)
        seconds = ticks / TICKS_PER_SECOND * LABEL_ROOM / strip.width
        step = TICKS_PER_SECOND * next((step for step in LABEL_STEPS if step >= seconds), LABEL_STEPS[-1])
        for tick in range(first + -first % step, last, step):
            strip.mark(along(tick), TEXT, 1, alpha=0.2)
            if (1 - along(tick)) * strip.width > LABEL_ROOM / 2:
                strip.write(along(tick), clock(tick)[:-2], FAINT)
        for tick in playback.kill_ticks[-MOST_KILL_MARKS:]:
            if tick >= first:
                strip.mark(along(tick), ERROR, 3, 0.42)
        if playback.first_difference is not None and playback.first_difference >= first:
            strip.mark(along(playback.first_difference), WARNING, 3)
        if playback.target is not None:
            strip.mark(along(playback.target), TEXT, 1)
        strip.mark(along(playback.tick), ACCENT, 3)


def status_of(playback: Playback) -> tuple[str, str]:
    """Where and how it is playing, and the colour to say it in."""
    where = f"{clock(playback.tick)}, tick {playback.tick:,}"
    if playback.target is not None:
        return f"{where}, on the way to {clock(playback.target)}", TEXT
    if playback.first_difference is not None:
        why = f": {caveat}" if (caveat := playback.recorder.caveat) else ""
        return f"{where}. Differs from the recording from tick {playback.first_difference:,}{why}", WARNING
    if playback.is_replay:
        state = "changed" if playback.is_rewritten else "as recorded"
        return f"{where} of {playback.recorder.last_tick:,}, {state}", TEXT
    if playback.is_rewound:
        seconds = (playback.recorder.last_tick - playback.tick) / TICKS_PER_SECOND
        return f"{where}, {seconds:.1f} s ago", ACCENT
    return where, TEXT
