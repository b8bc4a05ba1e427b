"""A sheet of creatures rolled from one seed, each on a card with its parts and traits."""

import io
from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageColor, ImageDraw, ImageFont

from brodilka.ai.population.genome import choices, roll_creatures
from brodilka.content.level.objects import Spawn
from brodilka.content.models.figure import build_figure, joined
from brodilka.content.species.format import Species, slots
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.core.arrays import Floats, Ints
from brodilka.view.creatures.portrait import fitting_scale, paint_portrait
from brodilka.view.creatures.rigs import painted_figure, rigged

HERD = 1000  # rolled, to pick the cards from
COLUMNS = 4
CARD, PICTURE = (380, 456), (380, 250)  # pixels
MARGIN, GAP, PADDING, HEADER = 40, 20, 20, 120
PAPER, CARD_COLOR, INK, FAINT, TRACK = "#efe7d2", "#fffbf0", "#342c3e", "#847a86", "#e9e1cf"
TEMPER, BODY = "#e07a3f", "#4f9c8a"
# A trait, its label, its format, the value that fills its bar, and the bar's colour.
BARS = (
    ("cowardice", "cowardice", "{:.2f}", 1, TEMPER),
    ("health", "health", "{:.0f}", 50, BODY),
    ("aggression", "aggression", "{:.2f}", 1, TEMPER),
    ("armour", "armour", "{:.0%}", 0.6, BODY),
    ("sixth_sense", "sixth sense", "{:.2f}", 1, TEMPER),
    ("run_speed", "speed", "{:.1f} m/s", 6, BODY),
    ("view_distance", "sight", "{:.0f} m", 20, TEMPER),
    ("max_jump", "jump", "{:.1f} m", 1.5, BODY),
    ("view_angle", "view cone", "{:.0f}°", 360, TEMPER),
    ("bite", "bite", "{:.0f}", 15, BODY),
)


def draw_sheet(name: str, species: Species, seed: int, count: int) -> bytes:
    """The sheet as a PNG."""
    traits, parts = roll_assortment(name, species, seed, count)
    assembled = [
        [slot[max(index, 0)] for slot, index in zip(slots(species), row, strict=False)] for row in parts
    ]
    coat = None
    if (model := assembled[0][0]).rig:
        figure, coat = painted_figure(rigged(species, model, model.rig), 0)
        figures = [figure] * count
    else:
        figures = [joined([build_figure(model, species.color) for model in outfit]) for outfit in assembled]
    scale = min(
        fitting_scale(figure, PICTURE) / size for figure, size in zip(figures, traits["size"], strict=True)
    )

    columns, rows = min(count, COLUMNS), -(-count // COLUMNS)
    width = 2 * MARGIN + columns * (CARD[0] + GAP) - GAP
    sheet = Image.new("RGB", (width, HEADER + MARGIN + rows * (CARD[1] + GAP) - GAP), PAPER)
    pen = ImageDraw.Draw(sheet)
    pen.text((MARGIN, 30), f"Brodilka: {name}", INK, _font(34, bold=True))
    pen.text((MARGIN, 76), f"seed {seed}, all drawn to one scale", FAINT, _font(17))
    for index, figure in enumerate(figures):
        own = {trait: float(values[index]) for trait, values in traits.items()}
        portrait = paint_portrait(figure, PICTURE, scale * own["size"], coat)
        card = _card(portrait, species.color or assembled[index][-1].color)
        _describe(ImageDraw.Draw(card), index + 1, _part_names(species, parts[index].tolist()) or [name], own)
        row, column = divmod(index, COLUMNS)
        sheet.paste(card, (MARGIN + column * (CARD[0] + GAP), HEADER + row * (CARD[1] + GAP)), _rounded())
    png = io.BytesIO()
    sheet.save(png, "PNG")
    return png.getvalue()


def roll_assortment(name: str, species: Species, seed: int, count: int) -> tuple[dict[str, Floats], Ints]:
    """From a herd, keep taking the one whose parts have been shown least, so that rare ones appear."""
    if isinstance(species.parts, Parts):  # or the rarest would not be in the herd at all
        even = {
            slot: {it: replace(part, weight=1) for it, part in choices(species, slot).items()}
            for slot in SLOTS
        }
        species = replace(species, parts=replace(species.parts, **even))
    spawn = Spawn(position=(0, 0, 0), species=name, count=HERD)
    traits, parts = roll_creatures(species, spawn, np.random.default_rng(seed))
    repeats, taken = np.zeros(HERD), []
    for _ in range(count):
        taken.append(int(repeats.argmin()))
        repeats += (parts == parts[taken[-1]]).sum(axis=1)
        repeats[taken[-1]] = np.inf
    return {trait: values[taken] for trait, values in traits.items()}, parts[taken]


def _part_names(species: Species, parts: list[int]) -> list[str]:
    if not isinstance(species.parts, Parts):
        return []
    names = [list(getattr(species.parts, slot))[index] for slot, index in zip(SLOTS, parts, strict=True)]
    return [f"{name.replace('_', '-')} {slot}" for name, slot in zip(names, SLOTS, strict=True)]


def _card(portrait: Image.Image, color: str) -> Image.Image:
    card = Image.new("RGBA", CARD, CARD_COLOR)
    wash = 0.17 * np.array(ImageColor.getrgb(color)) + 0.83 * np.array((240, 243, 226))
    card.paste(tuple(wash.astype(int).tolist()), (0, 0, *PICTURE))
    card.alpha_composite(portrait)
    return card


def _describe(pen: ImageDraw.ImageDraw, number: int, parts: list[str], traits: dict[str, float]) -> None:
    pen.text((PADDING, 14), str(number), FAINT, _font(17, bold=True))
    if traits["predator"] > 0.5:
        pen.text((CARD[0] - PADDING, 14), "predator", "#b3342c", _font(15, bold=True), anchor="ra")
    pen.text((PADDING, PICTURE[1] + 12), parts[-1].capitalize(), INK, _font(19, bold=True))
    pen.text((PADDING, PICTURE[1] + 37), ", ".join(parts[:-1]), FAINT, _font(15))
    length = (CARD[0] - 3 * PADDING) // 2
    for index, (trait, label, form, full, color) in enumerate(BARS):
        x, y = PADDING + index % 2 * (length + PADDING), PICTURE[1] + 64 + index // 2 * 26
        pen.text((x, y), label, FAINT, _font(12))
        pen.text((x + length, y), form.format(traits[trait]), INK, _font(12, bold=True), anchor="ra")
        pen.rectangle((x, y + 16, x + length, y + 19), TRACK)
        pen.rectangle((x, y + 16, x + round(length * min(traits[trait] / full, 1)), y + 19), color)


@cache
def _rounded() -> Image.Image:
    mask = Image.new("L", (CARD[0] * 4, CARD[1] * 4))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 64, 255)
    return mask.reduce(4)


@cache
def _font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Matplotlib's own font, which covers many scripts."""
    file = Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{'-Bold' * bold}.ttf")
    return ImageFont.truetype(io.BytesIO(file.read_bytes()), size)
