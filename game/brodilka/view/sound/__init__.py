"""Sound, all of it synthesised. Cues say what is heard, and playback from where."""

from brodilka.view.sound.playback import Sounds

__all__ = ["Sounds"]
