"""Plays cues through Panda3D's audio, each from its own direction."""

import math
from collections.abc import Callable, Iterable
from itertools import product

from panda3d.core import AudioSound, Filename, VirtualFileMountRamdisk, VirtualFileSystem

from brodilka.core.arrays import Vector
from brodilka.core.compass import facing
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.engine import running_app
from brodilka.view.sound.cues import QUIETEST, Cue, CuePicker
from brodilka.view.sound.recipes import LOOPS, RECIPES
from brodilka.view.sound.synthesis import at_peak, muffled, wav_bytes

FOLDER = "/brodilka-sounds"  # in memory: making a sound takes milliseconds, so none is kept on disk
MOST_VOICES = 16  # besides the loops
QUIETER_BEHIND = 0.3  # of the volume, straight behind
MUFFLED_BEHIND = -0.35  # the cosine of the angle from straight ahead, beyond which a sound is dull
FADING = 8  # 1/s, of a loop toward its new volume
STOPPED_AFTER = 0.25  # seconds without a tick, after which the world is taken to be paused


class Sounds:
    """With no sound device, it does nothing."""

    def __init__(self, world: World) -> None:
        self.volume = 1.0
        self.voices: list[tuple[AudioSound, Cue]] = []
        self._world, self._picker = world, CuePicker(world)
        self._audio = running_app().sfxManagerList[0]
        self._audible = self._audio.is_valid()
        self._audio.audio_3d_set_drop_off_factor(0)  # a cue's volume already allows for its distance
        self._loops: dict[str, tuple[AudioSound, float]] = {}
        self._steady: list[Cue] = []
        self._since_tick = 0.0
        self._unmade = [*product(RECIPES, [True, False]), *product(LOOPS, [False])]

    def tick(self, events: Iterable[Event]) -> None:
        if not (self._audible and self.volume):
            return
        self._since_tick, self._steady = 0.0, self._picker.loops()
        self.voices = [voice for voice in self.voices if voice[0].status() == AudioSound.PLAYING]
        for cue in self._picker.cues(events):
            if len(self.voices) == MOST_VOICES:
                quietest = min(self.voices, key=lambda voice: voice[1].volume)
                if quietest[1].volume > cue.volume:
                    return
                quietest[0].stop()
                self.voices.remove(quietest)
            is_muffled = self._direction(cue)[2] < MUFFLED_BEHIND
            sound = self._audio.get_sound(_sound_file(cue.name, is_muffled), True)
            self._start(sound, cue, cue.volume)
            self.voices.append((sound, cue))

    def update(self, dt: float) -> None:
        if self._steady and self._unmade:  # one a frame, once play has begun
            _sound_file(*self._unmade.pop())
        self._since_tick += dt
        for sound, cue in self.voices:
            self._aim(sound, cue, cue.volume)
        for cue in self._steady:
            paused = self._since_tick > STOPPED_AFTER + dt and cue.name != "wind"
            self._fade(cue, 0 if paused else cue.volume, dt)

    def destroy(self) -> None:
        for sound, _ in (*self.voices, *self._loops.values()):
            sound.stop()
        self.voices, self._loops, self._steady = [], {}, []

    def _fade(self, cue: Cue, wanted: float, dt: float) -> None:
        if cue.name not in self._loops:
            if wanted < QUIETEST:
                return
            self._loops[cue.name] = self._audio.get_sound(_sound_file(cue.name), True), 0.0
            self._loops[cue.name][0].set_loop(True)
        sound, volume = self._loops[cue.name]
        volume += (wanted - volume) * min(FADING * dt, 1)
        self._loops[cue.name] = sound, volume
        self._aim(sound, cue, volume)
        if max(volume, wanted) < QUIETEST:
            self._loops.pop(cue.name)[0].stop()
        elif sound.status() != AudioSound.PLAYING:
            self._start(sound, cue, volume)

    def _start(self, sound: AudioSound, cue: Cue, volume: float) -> None:
        """`play` converts the position's axes a second time, so it is silent until it is aimed again."""
        self._aim(sound, cue, 0)
        sound.play()
        self._aim(sound, cue, volume)

    def _aim(self, sound: AudioSound, cue: Cue, volume: float) -> None:
        """The listener stays at the origin. Two speakers cannot tell behind from ahead, but loudness can."""
        right, up, ahead = self._direction(cue)
        sound.set_3d_attributes(right, up, ahead, 0, 0, 0)
        sound.set_volume(volume * self.volume * (1 + QUIETER_BEHIND * min(ahead, 0)))
        if not math.isclose(sound.get_play_rate(), cue.pitch, rel_tol=1e-5):
            sound.set_play_rate(cue.pitch)

    def _direction(self, cue: Cue) -> Vector:
        """Right, up and ahead of the player, of length 1."""
        if cue.position is None:
            return 0, 0, 1
        player = self._world.player
        x, y, z = (cue.position - player.position - (0, EYE_HEIGHT / 2, 0)).tolist()
        (east, north), length = facing(player.heading), max(math.hypot(x, y, z), 1e-6)
        return (x * north - z * east) / length, y / length, (x * east + z * north) / length


def file_in_memory(name: str, make: Callable[[], bytes]) -> Filename:
    files, file = VirtualFileSystem.get_global_ptr(), Filename(f"{FOLDER}/{name}.wav")
    if not files.exists(file):
        if not files.is_directory(FOLDER):
            files.mount(VirtualFileMountRamdisk(), FOLDER, 0)
        files.write_file(file, make(), False)
    return file


def _sound_file(name: str, is_muffled: bool = False) -> Filename:
    def make() -> bytes:
        samples = at_peak((RECIPES | LOOPS)[name].make())
        return wav_bytes(muffled(samples) if is_muffled else samples)

    return file_in_memory(name + "-muffled" * is_muffled, make)
