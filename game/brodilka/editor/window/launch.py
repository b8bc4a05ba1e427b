"""Opens the editor's window and runs it until it is closed."""

import sys
import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from brodilka.core.errors import BadInput
from brodilka.editor.document import Document
from brodilka.view.engine import on_logout, open_window, running_app
from brodilka.view.shaders import REJECTED_EVENT

if TYPE_CHECKING:
    from brodilka.editor.window.editor import Editor

AFTER_PANELS = 7  # the order of the editor's task within a frame
REST_AFTER, REST_SECONDS = 2.0, 0.08  # seconds without input, and then between frames
SWITCH_SECONDS = 0.0002  # a frame waits this long for a background thread, after every large NumPy call
CLOSE_EVENT = "editor-close"


def open_editor(document: Document | None) -> "Editor":
    app = open_window("Brodilka editor", sound=True)

    from brodilka.editor.panels.file_menu import blank_document
    from brodilka.editor.window.editor import Editor  # Ursina is imported quietly only by `open_window`

    sys.setswitchinterval(SWITCH_SECONDS)
    editor = Editor(document or blank_document())

    def update(task: Any) -> Any:
        editor.update(app.clock.frame_time, app.clock.dt)
        return task.cont

    app.taskMgr.add(update, "editor", sort=AFTER_PANELS)
    app.win.set_close_request_event(CLOSE_EVENT)
    app.accept(CLOSE_EVENT, editor.quit)
    app.accept(REJECTED_EVENT, editor.dialogs.tell, ["Graphics"])
    return editor


def run_editor(document: Document | None) -> None:
    editor = open_editor(document)
    on_logout(partial(sys.exit, 1))
    try:
        _run(editor)
    except BaseException:
        for autosave, work in editor.autosaved():
            with suppress(BadInput):
                autosave.keep_now(work)
                if work.unsaved:
                    print(
                        f"Your unsaved work is kept. The editor offers {work.path.name} at its next start.",
                        file=sys.stderr,
                    )
        raise
    else:
        for autosave, _ in editor.autosaved():
            autosave.discard()
    finally:
        editor.checks.close()


def _run(editor: "Editor") -> None:
    stirred_at = time.monotonic()
    while editor.running:
        running_app().step()
        if not editor.at_rest:
            stirred_at = time.monotonic()
        elif time.monotonic() - stirred_at > REST_AFTER:
            time.sleep(REST_SECONDS)
