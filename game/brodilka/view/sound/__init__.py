"""Sound, all of it synthesised. Cues say what is heard, and the player of them says from where."""

from brodilka.view.sound.playback import Sounds

__all__ = ["Sounds"]
