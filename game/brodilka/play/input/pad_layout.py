"""Undoes Panda3D's mistake about PlayStation pads.

On macOS, and on Windows for all but the PS4's, it reads them as Xbox pads: the triggers become the right
stick, the right stick becomes the triggers, and the buttons take names by their numbers. The pad is known
by how it rests rather than by its maker, which serves other makers' copies too.
"""

from typing import NamedTuple

from panda3d.core import InputDevice

# A trigger is a button as well as an axis. Under two names, one finger could be given two jobs.
PLAYSTATION_BUTTONS = (
    "face_x face_a face_b face_y lshoulder rshoulder ltrigger rtrigger back start lstick rstick ps touchpad"
)
# What Panda3D calls the same buttons.
XBOX_BUTTONS = {
    "win32": "face_a face_b face_x face_y lshoulder rshoulder back start lstick rstick",
    "darwin": "face_a face_b face_x face_y lshoulder rshoulder lstick rstick start back "
    "guide dpad_up dpad_down dpad_left",
}
RESTING = 0.3  # how far an axis may be from its rest


class Axes(NamedTuple):
    left_x: float = 0
    left_y: float = 0
    right_x: float = 0
    right_y: float = 0
    left_trigger: float = 0
    right_trigger: float = 0


class PadLayout:
    """Of one pad. Its axes count for nothing until it has been seen at rest."""

    def __init__(self, platform: str) -> None:
        self._is_misread: bool | None = None
        misnamed = XBOX_BUTTONS.get(platform, "").split()
        self._names = dict(zip(misnamed, PLAYSTATION_BUTTONS.split(), strict=False))

    def axes(self, device: InputDevice) -> Axes:
        states = {name: device.find_axis(getattr(InputDevice.Axis, name)) for name in Axes._fields}
        given = Axes(*(state.value for state in states.values()))
        mended = given._replace(
            right_x=2 * given.left_trigger - 1,
            right_y=1 - 2 * given.right_trigger,
            left_trigger=(given.right_x + 1) / 2,
            right_trigger=(1 - given.right_y) / 2,
        )
        if not states["right_x"].known:  # it has sent nothing yet, or has no such stick
            return given
        if self._is_misread is None and max(map(abs, mended[2:])) < RESTING:
            self._is_misread = True
        elif self._is_misread is None and max(abs(given.right_x), abs(given.right_y)) < RESTING:
            self._is_misread = False
        return Axes() if self._is_misread is None else mended if self._is_misread else given

    def button(self, name: str) -> str:
        """On macOS any pad's D-pad may come as a hat."""
        return (self._names.get(name, name) if self._is_misread else name).replace("hat_", "dpad_")
