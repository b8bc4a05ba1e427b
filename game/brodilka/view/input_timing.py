"""The pace of held keys and of the wheel, which the engine reports differently on each system."""

REPEAT_AFTER = 0.4  # seconds
NOTCHES_AT_ONCE, NOTCHES_A_SECOND = 3, 10


class RepeatTimer:
    def __init__(self, every: float) -> None:
        self._every, self._left = every, REPEAT_AFTER

    def restart(self) -> None:
        self._left = REPEAT_AFTER

    def is_due(self, dt: float) -> bool:
        """Call once a frame while the key is held."""
        self._left -= dt
        if is_due := self._left <= 0:
            self._left = self._every
        return is_due


class WheelLimiter:
    """The engine makes a whole notch of each twitch of a trackpad, up to 120 a second. A wheel is slower."""

    def __init__(self) -> None:
        self._allowance, self._asked_at = float(NOTCHES_AT_ONCE), 0.0

    def admits(self, seconds: float) -> bool:
        earned, self._asked_at = (seconds - self._asked_at) * NOTCHES_A_SECOND, seconds
        self._allowance = min(self._allowance + earned, NOTCHES_AT_ONCE)
        if is_admitted := self._allowance >= 1:
            self._allowance -= 1
        return is_admitted
