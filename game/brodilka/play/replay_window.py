"""Plays a recording in a window, with the inspector open."""

from collections.abc import Callable
from typing import Any

from panda3d.core import ClockObject

from brodilka.core.compiler import compile_in_background
from brodilka.inspector.inspector import Inspector
from brodilka.inspector.playback import Playback
from brodilka.play import Session
from brodilka.play.app import FRAME_ORDER
from brodilka.sim.recording import Recorder
from brodilka.sim.ticker import LONGEST_FRAME
from brodilka.view.display import set_interface_scale
from brodilka.view.engine import open_window


class ReplayWindow:
    def __init__(self, load: Callable[[], Recorder]) -> None:
        """It loads the recording itself, so that a first start need not wait for the compiler."""
        compile_in_background()
        recorder = load()
        self._window = open_window("Brodilka replay", sound=True)
        self.session = Session(recorder, pilot=lambda world: None)
        set_interface_scale(self.session.settings.interface_scale)
        self.inspector = self.session.inspector = Inspector(recorder, replay=True)
        self.inspector.toggle_panels()
        self._running = True

    def run(self) -> Playback:
        """Until the window is closed, or Esc is pressed."""
        self._window.taskMgr.add(self._frame, "replay", sort=FRAME_ORDER)
        self._window.userExit = self._stop
        while self._running:
            self._window.step()
        return self.inspector.playback

    def _frame(self, task: Any) -> Any:
        if self._running:
            was_typing = self.inspector.wants_keyboard
            self.session.frame(min(ClockObject.get_global_clock().dt, LONGEST_FRAME))
            if self.session.inputs.pressed("escape") and not was_typing:
                if self.inspector.layout.comparing:
                    self.inspector.layout.comparing = None
                else:
                    self._stop()
        return task.cont

    def _stop(self) -> None:
        self._running = False
