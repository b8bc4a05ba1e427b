"""Plays a level's music, and fades from one piece to the next. Each is made once, on another thread."""

from concurrent.futures import Future, ThreadPoolExecutor

from panda3d.core import AudioManager, AudioSound

from brodilka.view.engine import running_app
from brodilka.view.sound.playback import file_in_memory
from brodilka.view.sound.scores import SCORES
from brodilka.view.sound.sequencer import perform
from brodilka.view.sound.synthesis import wav_bytes

START_DELAY = 1.0  # seconds that are left to the first frames
FADE_SECONDS = 2.0
LOUDNESS = 0.7  # beside the other sounds


class Music:
    """With no sound device, or at no volume, nothing is made."""

    def __init__(self) -> None:
        self._audio = running_app().sfxManagerList[0]
        self._maker = ThreadPoolExecutor(1, "music")
        self._made: dict[str, Future[bytes]] = {}
        self.playing: tuple[str, AudioSound] | None = None
        self._level, self._waited = 0.0, 0.0

    def update(self, piece: str, volume: float, dt: float) -> None:
        """Once a frame, with the piece that should be heard."""
        self._waited += dt
        is_wanted = piece in SCORES and volume > 0 and self._audio.is_valid() and self._waited > START_DELAY
        if is_wanted and piece not in self._made:
            self._made[piece] = self._maker.submit(lambda: wav_bytes(perform(SCORES[piece])))
        if self.playing:
            name, sound = self.playing
            goes_on = is_wanted and name == piece
            self._level = min(self._level + (dt if goes_on else -dt) / FADE_SECONDS, 1)
            sound.set_volume(LOUDNESS * volume * max(self._level, 0) ** 2)
            if self._level < 0:
                sound.stop()
                self.playing = None
        elif is_wanted and self._made[piece].done():
            self._start(piece)

    def _start(self, piece: str) -> None:
        file = file_in_memory(f"music-{piece}", self._made[piece].result)
        sound = self._audio.get_sound(file, False, AudioManager.SM_sample)  # a stream would skip in a hitch
        sound.set_loop(True)
        sound.set_volume(0)
        sound.play()
        self.playing, self._level = (piece, sound), 0.0
