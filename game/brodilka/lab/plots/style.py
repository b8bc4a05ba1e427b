"""One look for every plot, and writing one to a file."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from brodilka.core.errors import BadInput
from brodilka.core.files import require_writable, write_atomically

FORMATS = (".png", ".svg", ".pdf")
INK, FAINT, PAPER = "#2d3340", "#8b919c", "#ffffff"
BLUE, ORANGE, RED = "#2f6fb0", "#f0a030", "#c8372d"
SERIES = (BLUE, "#2a9d78", "#8a5fb8", "#a8683a", "#d1649c", "#5c6b7a", "#8c9a1e", "#3fb0c8")
ACTIVITY_COLORS = {
    "graze": "#9cc777", "forage": "#5f9e5a", "wander": "#d5e3b0", "follow": "#6fb7d6", "watch": "#f3dc8c",
    "hide": "#9a9ec9", "flee": ORANGE, "shadow": "#8a5fb8", "hunt": "#8c3b4a", "attack": RED,
}  # fmt: skip
SPARE_COLORS = ("#c5cad3", "#7f8a9a", BLUE, "#d1a3c0", "#a8683a", "#2a9d78", "#e3c6a0", "#4b5566")
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # names come from users' files
    "font.size": 9.5, "text.color": INK, "axes.labelcolor": INK, "axes.edgecolor": FAINT,
    "xtick.color": FAINT, "ytick.color": FAINT, "xtick.labelcolor": INK, "ytick.labelcolor": INK,
    "axes.spines.top": False, "axes.spines.right": False, "axes.titlelocation": "left",
    "axes.titlesize": 10.5, "axes.titleweight": "bold", "legend.frameon": False, "legend.fontsize": 9,
}  # fmt: skip


def require_picture_path(path: Path) -> None:
    if path.suffix.casefold() not in FORMATS:
        raise BadInput(f"{path}: a picture's name ends in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}")
    require_writable(path)


@contextmanager
def picture(path: Path, title: str, inches: tuple[float, float]) -> Iterator[Figure]:
    """A figure that is written to `path` once it has been drawn."""
    require_picture_path(path)
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, data = Figure(figsize=inches, facecolor=PAPER), io.BytesIO()
        title = title.encode(errors="replace").decode()  # a file's name need not be Unicode
        figure.suptitle(title, x=0.008, horizontalalignment="left", fontsize=13, fontweight="bold")
        figure.set_layout_engine("constrained", h_pad=0.08, w_pad=0.08)
        yield figure
        figure.savefig(data, format=path.suffix[1:].casefold(), dpi=110)
    write_atomically(path, data.getvalue())


def activity_colors(names: Iterable[str]) -> dict[str, str]:
    """Calm activities first, and any that a level invents last."""
    present, spare = list(dict.fromkeys(names)), cycle(SPARE_COLORS)
    known = {name: color for name, color in ACTIVITY_COLORS.items() if name in present}
    return known | {name: next(spare) for name in present if name not in known}
