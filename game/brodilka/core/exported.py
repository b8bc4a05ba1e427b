"""What an exported game knows of itself, and where this copy of the game keeps a user's files."""

from pathlib import Path

import msgspec
from platformdirs import user_config_path, user_data_path

from brodilka.core.files import PACKAGE

GAME_FILE, READY = "game.json", "ready"  # in the package; the second holds what a first start would cache
# Machine code that every processor of the maker's family runs, so that a friend's need not compile its own.
ANY_PROCESSOR = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
# Arguments that Python and an exported program both understand.
COMPILE = ["-m", "brodilka.sim.precompile", "--unless-begun"]
TRIAL = ["--trial-run"]


class Game(msgspec.Struct, frozen=True):
    title: str
    level: str  # the first, among the bundled ones
    folder: str  # of its saves and settings
    plugins: tuple[str, ...] = ()  # from the package
    version: int = 1


def read_game(package: Path) -> Game | None:
    path = package / GAME_FILE
    return msgspec.json.decode(path.read_bytes(), type=Game) if path.is_file() else None


GAME = read_game(PACKAGE)
TITLE = GAME.title if GAME else "Brodilka"
_OWN = Path("games", GAME.folder) if GAME else Path()


def data_folder() -> Path:
    return user_data_path("brodilka") / _OWN


def settings_folder() -> Path:
    return user_config_path("brodilka") / _OWN
