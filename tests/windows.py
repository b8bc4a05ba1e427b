"""Starts the real program on an X display of its own, and uses it as a person would.

    with Desktop(tmp_path) as desktop:
        game = desktop.start("play", "garden")
        game.run("app = find('App')")           # find: the live object of one of the game's classes
        with game.holding("w"):
            game.wait_for("app.session.world.player.position[2] > 1")

Nothing here sleeps for a set time: it waits for frames and conditions, so it holds on a loaded machine.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from PIL import ImageGrab

ROOT = Path(__file__).parents[1]
PATIENCE_SECONDS = 90
# X key codes, for pressing a key by its place on a US keyboard whatever the layout.
PLACES = {
    key: str(first + offset)
    for first, row in ((10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for offset, key in enumerate(row)
}


def wait_until(condition, what="a condition"):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Desktop(ExitStack):
    """A private X server and user folders under `home`: a test never touches the real keyboard or saves."""

    def __init__(self, home, size=(1280, 720), layout="us", window_manager=False):
        super().__init__()
        for tool in ("Xvfb", "xdotool", "setxkbmap", *["openbox"] * window_manager):
            if not shutil.which(tool):
                pytest.skip(f"needs {tool}")
        self.home = Path(home)
        self.env = os.environ | {
            f"XDG_{kind.upper()}_HOME": str(self.home / kind) for kind in ("config", "data", "state")
        }
        self.env["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT / "game", ROOT]))
        screen = f"{size[0]}x{size[1]}x24"
        server = self.launch(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.env["DISPLAY"] = f":{int(server.stdout.readline())}"
        self.tool("xdotool", "key", "shift")  # the first synthetic key resets the layout, so get it over with
        self.tool("setxkbmap", layout)
        if window_manager:
            self.launch(["openbox"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            ask = ["xdotool", "get_num_desktops"]
            wait_until(
                lambda: not subprocess.run(ask, env=self.env, capture_output=True).returncode, "openbox"
            )

    def launch(self, command, **options):
        process = self.enter_context(subprocess.Popen(command, **{"env": self.env} | options))
        self.callback(process.terminate)
        return process

    def tool(self, *command):
        done = subprocess.run(
            list(map(str, command)), env=self.env, check=True, capture_output=True, text=True
        )
        return done.stdout.strip()

    def start(self, *arguments, env=None, cwd=None):
        """Run `brodilka ARGUMENTS` (or `--script FILE.py`), and return once it has drawn a frame."""
        return Program(self, arguments, self.env | (env or {}), cwd or self.home)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"])


class Program:
    def __init__(self, desktop, arguments, env, cwd):
        self.desktop, self._is_small = desktop, False
        ours, theirs = socket.socketpair()
        ours.settimeout(PATIENCE_SECONDS)
        self._line = desktop.enter_context(desktop.enter_context(ours).makefile("rwb", buffering=0))
        self._log = desktop.home / f"output-{time.monotonic_ns()}.txt"
        command = [sys.executable, "-m", "tests.probe", str(theirs.fileno()), *map(str, arguments)]
        with theirs, self._log.open("wb") as log:
            self.process = desktop.launch(
                command, env=env, cwd=cwd, stdout=log, stderr=log, pass_fds=[theirs.fileno()]
            )
        desktop.callback(self.process.kill)
        self.window = self.ask("base.win.get_window_handle().get_int_handle()")
        self.xdotool("windowfocus", "--sync", self.window)

    @property
    def output(self):
        """All that it has printed."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def ask(self, expression):
        """The value of a Python expression in the program, between two frames, as JSON gives it back."""
        return self._send("eval", expression)

    def run(self, statements):
        """Names that these assign can be used in later questions."""
        self._send("exec", statements)

    def wait_for(self, expression):
        return wait_until(lambda: self.ask(expression), expression)

    def frames(self, count=3):
        """Let the program draw, which it does only after reading the input that was waiting."""
        for _ in range(count):
            self.ask("0")

    def draw_small(self):
        """Still draw everything, but in a corner: most of a software frame's time goes on its pixels."""
        self.run("for region in list(base.win.display_regions)[1:]: region.dimensions = (0, 0.1, 0, 0.1)")
        self._is_small = True

    def wait_for_exit(self):
        return self.process.wait(PATIENCE_SECONDS)

    def xdotool(self, *arguments):
        self.desktop.tool("xdotool", *arguments)
        self._settle()

    def press(self, *keys):
        """Tap each in turn: "Return", "ctrl+s". Letters and digits go by their place on a US keyboard."""
        for key in keys:
            self.xdotool("key", _by_place(key))

    @contextmanager
    def holding(self, *keys):
        self.xdotool("keydown", *map(_by_place, keys))
        try:
            yield
        finally:
            self.xdotool("keyup", *map(_by_place, keys))

    def type(self, text):
        for character in text:
            self.xdotool("type", "--", character)

    def point(self, x, y):
        """Put the pointer this many pixels from the window's top left corner."""
        self.xdotool("mousemove", "--window", self.window, round(x), round(y))

    def nudge(self, right, down):
        self.xdotool("mousemove_relative", "--", right, down)

    def click(self, x=None, y=None, button=1):
        if x is not None:
            self.point(x, y)
        self.xdotool("mousedown", button)
        self.xdotool("mouseup", button)

    def drag(self, start, end, button=1, steps=4):
        self.point(*start)
        self.xdotool("mousedown", button)
        for step in range(1, steps + 1):
            self.point(*(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
        self.xdotool("mouseup", button)

    def screenshot(self):
        """The whole screen, as a Pillow image."""
        assert not self._is_small, "it is drawn in a corner"
        self.frames()
        return self.desktop.screenshot()

    def _settle(self):
        try:
            self.frames()
        except Ended:
            if self.wait_for_exit():  # the key may have been Quit, which is no failure
                raise

    def _send(self, how, source):
        try:
            self._line.write(json.dumps([how, source]).encode() + b"\n")
            reply = self._line.readline()
        except ConnectionError:
            reply = b""
        if not reply:
            raise Ended(f"the program ended with status {self.wait_for_exit()}:\n{self.output}")
        answer = json.loads(reply)
        assert "error" not in answer, answer["error"]
        return answer["value"]


class Ended(AssertionError):
    """The program is no longer there to answer."""


def _by_place(chord):
    return "+".join(PLACES.get(key, key) for key in chord.split("+"))
