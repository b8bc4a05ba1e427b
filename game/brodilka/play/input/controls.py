"""Turns what the player presses into where they look, and into one Command a tick."""

import math
import re
from collections import deque
from functools import lru_cache

from msgspec.structs import asdict

from brodilka.play.input.devices import Inputs
from brodilka.play.settings import Bindings, PadBindings, Settings
from brodilka.sim.command import Command, Weapon
from brodilka.view.keys import key_label

DEGREES_PER_PIXEL = 0.12
ARROW_TURN = (130, 80)  # degrees a second: sideways, and up or down
STICK_TURN = (200, 120)
STEEPEST_LOOK = 88  # degrees

VERBS = ("call", "send", "berry", "stone")
MOST_WAITING = 3  # verbs, pressed faster than the player can use them
DODGE_GRACE = 8  # ticks; a dodge that is pressed this early still counts
STICK_CLICKS = ("pad_lstick", "pad_rstick")
SPARE_BUTTONS = {"pad_lstick": "run"}  # unless they are given another job
BUTTON_LABELS = {
    "pad_ltrigger": "LT", "pad_rtrigger": "RT", "pad_lshoulder": "LB", "pad_rshoulder": "RB",
    "pad_lstick": "L3", "pad_rstick": "R3",
}  # fmt: skip
PAD_LABELS = {"look": "Right stick", "pause": "Start"} | dict.fromkeys(
    ("move", "forward", "back", "left", "right"), "Left stick"
)


class Controls:
    def __init__(self, heading: float, pitch: float) -> None:
        self.heading, self.pitch = heading, pitch
        self._down: dict[str, str] = {}  # key: action
        self._tapped: set[str] = set()  # since the last tick, so that a short tap still counts
        self._stick = (0.0, 0.0)
        self._put_away: Weapon = "sword"
        self._verbs: deque[str] = deque(maxlen=MOST_WAITING)
        self._dodge_wanted = 0  # ticks left in which it still counts
        self._keeps_creeping = False

    def read(self, inputs: Inputs, settings: Settings, dt: float, *, mouse: bool = True) -> None:
        """Once a frame. Only a key that goes down now starts to act, not the click that closed a menu."""
        bound = [*asdict(settings.keys).items(), *asdict(settings.buttons).items()]
        actions = SPARE_BUTTONS | {key: action for action, key in bound}
        for key, _, repeat in inputs.presses:
            if key in actions and (mouse or not key.startswith("mouse")):
                if not repeat:
                    self._tap(actions[key], key)
                self._down[key] = actions[key]
        self._down = {key: action for key, action in self._down.items() if key in inputs.held}
        self._stick = inputs.gamepad.move
        self._look(inputs, settings, dt)

    def let_go(self) -> None:
        self._down, self._tapped, self._stick = {}, set(), (0, 0)
        self._verbs.clear()
        self._dodge_wanted = 0

    def command(self, in_hand: Weapon, has_flamethrower: bool, *, verb_is_ready: bool = True) -> Command:
        """A verb waits until the player is ready for another."""
        verb = self._verbs.popleft() if self._verbs and verb_is_ready else None
        active = self._tapped | set(self._down.values())
        command = Command(
            forward=min(max(("forward" in active) - ("back" in active) + self._stick[1], -1), 1),
            right=min(max(("right" in active) - ("left" in active) + self._stick[0], -1), 1),
            heading=self.heading,
            pitch=self.pitch,
            run="run" in active,
            jump="jump" in active,
            swing="swing" in active,
            weapon=self._weapon_asked_for(in_hand, has_flamethrower),
            drop="drop" in self._tapped,
            creep="creep" in active or self._keeps_creeping,
            dodge=self._dodge_wanted > 0,
            call=verb == "call",
            send=verb == "send",
            throw="berry" if verb == "berry" else "stone" if verb == "stone" else None,
        )
        self._tapped.clear()
        self._dodge_wanted = max(self._dodge_wanted - 1, 0)
        return command

    def _tap(self, action: str, key: str) -> None:
        self._tapped.add(action)
        if action in VERBS:
            self._verbs.append(action)
        elif action == "dodge":
            self._dodge_wanted = DODGE_GRACE
        elif action in ("creep", "run"):  # a stick cannot be held in and steered, so there a click is enough
            self._keeps_creeping = action == "creep" and key in STICK_CLICKS and not self._keeps_creeping

    def _weapon_asked_for(self, in_hand: Weapon, has_flamethrower: bool) -> Weapon | None:
        if in_hand == "none":
            return self._put_away if self._tapped & {"sheathe", "switch"} else None
        self._put_away = in_hand
        if "sheathe" in self._tapped:
            return "none"
        if "switch" in self._tapped and has_flamethrower:
            return "sword" if in_hand == "flamethrower" else "flamethrower"
        return None

    def _look(self, inputs: Inputs, settings: Settings, dt: float) -> None:
        def arrow(name: str) -> bool:
            return name in inputs.held or inputs.pressed(name)

        mouse_x, mouse_y = (pixels * DEGREES_PER_PIXEL for pixels in inputs.mouse_travel)
        stick_x, stick_y = inputs.gamepad.look
        push = math.hypot(stick_x, stick_y) * dt  # squares the stick's travel, for fine aim near its centre
        turn = (mouse_x + stick_x * push * STICK_TURN[0]) * settings.mouse_speed
        tilt = (stick_y * push * STICK_TURN[1] - mouse_y) * settings.mouse_speed
        tilt *= -1 if settings.invert_mouse else 1
        turn += (arrow("arrow_right") - arrow("arrow_left")) * ARROW_TURN[0] * dt
        tilt += (arrow("arrow_up") - arrow("arrow_down")) * ARROW_TURN[1] * dt
        self.heading = (self.heading + turn) % 360
        self.pitch = min(max(self.pitch + tilt, -STEEPEST_LOOK), STEEPEST_LOOK)


@lru_cache(maxsize=1)  # asking the system for its layout is too slow for every frame
def action_labels(keys: Bindings, buttons: PadBindings, on_gamepad: bool) -> dict[str, str]:
    """What to call the key for each action on screen."""
    if on_gamepad:
        return PAD_LABELS | {action: button_label(button) for action, button in asdict(buttons).items()}
    labels = {action: key_label(key) for action, key in asdict(keys).items()}
    move = " ".join(labels[action] for action in ("forward", "left", "back", "right"))
    return labels | {"move": move, "look": "Mouse", "pause": "Esc"}


def button_label(button: str) -> str:
    name = button.removeprefix("pad_").removeprefix("face_").replace("dpad_", "d-pad ")
    return BUTTON_LABELS.get(button) or name.capitalize()


def name_keys(hint: str, labels: dict[str, str]) -> str:
    """Replace {jump} and the like with the bound key. Any other braces are just text."""

    def label(found: re.Match[str]) -> str:
        if (action := found[1].casefold()) not in labels:
            return found[0]
        return f"[{labels[action]}]".replace(" ", "\N{NO-BREAK SPACE}")

    return re.sub(r"\{(\w+)\}", label, hint)
