"""A run from above, with tracks and panic, beside its timeline."""

from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke

from brodilka.content.level.objects import Beacon, Food
from brodilka.core.arrays import Floats
from brodilka.core.clock import TICK
from brodilka.lab.plots.population import draw_population
from brodilka.lab.plots.style import INK, ORANGE, PAPER, RED, SERIES, activity_colors, picture
from brodilka.lab.population import Population
from brodilka.lab.tracks import Tracks
from brodilka.nav.ground import Ground
from brodilka.physics.walker import HEIGHT

MAP_PIXELS = 520
MARGIN = 6.0  # metres round the tracks
LOW, HIGH, WATER, VOID, FOOD = "#d9d5c5", "#fbf8ee", "#b9d8ea", "#555c6b", "#9cc777"
SUN = np.array([-0.5, 0.7, 0.5])
PANICKED = 0.3
MOST_ACTIVITIES = 10  # that the legend has room for
TELEPORT_SPEED = 12.0  # m/s; a track is broken where the player was returned to a beacon


def plot_run(tracks: Tracks, population: Population, title: str, path: Path) -> None:
    names, tallies = tracks.world.creatures.species_names, population.now()
    colors = dict(zip(map(names.index, tallies), cycle(SERIES), strict=False))
    heights = (7, 4.6) if any(it.born or it.deaths for it in tallies.values()) else (7,)
    with picture(path, title, (13, sum(heights))) as figure:
        grid = figure.add_gridspec(len(heights), 2, width_ratios=(1.15, 1), height_ratios=heights)
        left, right = figure.add_subfigure(grid[0, 0]), figure.add_subfigure(grid[0, 1])
        if len(heights) > 1:
            by_name = {names[kind]: color for kind, color in colors.items()}
            draw_population(figure.add_subfigure(grid[1, :]), population, by_name)
        _draw_map(left.subplots(), tracks, colors)
        activities, threat, health = right.subplots(3, sharex=True, height_ratios=(2.2, 1.2, 0.8))
        _draw_activities(activities, tracks)
        _draw_player(threat, health, tracks, colors)


def _draw_map(axes: Axes, tracks: Tracks, colors: dict[int, str]) -> None:
    world, creatures = tracks.world, tracks.world.creatures
    positions, kinds = tracks.paths(), np.array([sample.kinds for sample in tracks.samples])
    player = np.array([sample.player for sample in tracks.samples])
    seen = np.concatenate([positions.reshape(-1, 3), player])
    low, high = np.nanmin(seen, axis=0), np.nanmax(seen, axis=0)
    centre, half = (low + high)[::2] / 2, (high - low)[::2].max() / 2 + MARGIN
    extent = (centre[0] - half, centre[0] + half, centre[1] - half, centre[1] + half)
    axes.imshow(
        _ground_from_above(world.ground, centre, half, high[1] + HEIGHT), origin="lower", extent=extent
    )

    for thing in world.kit.level.objects:
        if isinstance(thing, Food):
            axes.add_patch(Circle(thing.position[::2], thing.radius, color=FOOD, alpha=0.35, linewidth=0))
    for kind, color in colors.items():
        is_own = kinds == kind
        own = np.where(is_own[..., None], positions[..., ::2], np.nan)[:, is_own.any(axis=0)]
        alpha = _ink_for(own.shape[1]) * 0.8
        axes.add_collection(
            LineCollection(list(own.swapaxes(0, 1)), colors=color, linewidths=0.6, alpha=alpha)
        )
        axes.scatter(
            own[-1, :, 0],
            own[-1, :, 1],
            s=9,
            color=color,
            linewidths=0,
            zorder=4,
            label=creatures.species_names[kind],
        )
    is_panic = np.array([sample.panic for sample in tracks.samples])[1:] > PANICKED
    is_run = np.pad(is_panic, ((1, 0), (0, 0))) | np.pad(is_panic, ((0, 1), (0, 0)))  # both ends of a stride
    runs = np.where(is_run[..., None], positions[..., ::2], np.nan)[:, is_panic.any(axis=0)].swapaxes(0, 1)
    alpha = _ink_for(len(runs))
    axes.add_collection(LineCollection(list(runs), colors=ORANGE, linewidths=1.1, alpha=alpha, zorder=3))
    axes.plot([], [], color=ORANGE, label="in panic")

    seconds = np.array([sample.seconds for sample in tracks.samples])
    returns = np.linalg.norm(np.diff(player[:, ::2], axis=0), axis=1) > TELEPORT_SPEED * np.diff(seconds)
    track = np.insert(player[:, ::2], np.flatnonzero(returns) + 1, np.nan, axis=0)
    halo = [withStroke(linewidth=3, foreground=PAPER)]
    axes.plot(
        *track.T, "o-", color=INK, linewidth=1.4, markevery=[0], path_effects=halo, zorder=5, label="player"
    )
    beacons = [thing.position for thing in world.kit.level.objects if isinstance(thing, Beacon)]
    kills = [kill.position for kill in world.game_master.kills]
    for label, points, marker, color, size in (
        ("beacon", beacons, "*", "#ffd84a", 150),
        ("kill", kills, "X", RED, 45),
    ):
        if points:
            x, _, z = np.transpose(points)
            axes.scatter(
                x, z, size, color, marker=marker, edgecolors=INK, linewidths=0.5, zorder=6, label=label
            )
    axes.set(xlim=extent[:2], ylim=extent[2:], xlabel="X (m)", ylabel="Z (m)")
    axes.set_title(
        "From above"
        + f" ({len(tracks.rows)} of {len(creatures):,} creatures)" * (len(tracks.rows) < len(creatures))
    )
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.08), ncols=5, columnspacing=1.2, handlelength=1.4)


def _ink_for(lines: int) -> float:
    """Opacity: a crowd's tracks are fainter, so that its main ways show."""
    return float(np.clip(6 / np.sqrt(lines + 1), 0.25, 0.9))


def _ground_from_above(ground: Ground, centre: Floats, half: float, eye: float) -> Floats:
    """Shaded relief. A roof over everyone's heads is left off."""
    steps = np.linspace(-half, half, MAP_PIXELS)
    x, z = (grid.ravel() for grid in np.meshgrid(centre[0] + steps, centre[1] + steps))
    y, triangles = np.full(len(x), np.nan), np.full(len(x), -1)
    for top in eye, ground.high[1] + 1:
        asked, bottom = np.flatnonzero(triangles < 0), ground.low[1] - 1
        starts = np.column_stack([x[asked], np.full(len(asked), top), z[asked]])
        fractions, triangles[asked] = ground.rays.hits(starts, starts * (1, 0, 1) + (0, bottom, 0))
        y[asked] = top + fractions * (bottom - top)
        if top == eye and len(ground.rays.triangles):  # from inside a tall solid, look again from the sky
            is_underside = (ground.rays.solids[triangles] >= 0) & (ground.rays.normals[triangles, 1] < 0)
            triangles[is_underside] = -1
    image, is_land = np.tile(to_rgb(VOID), (len(x), 1)), triangles >= 0
    if is_land.any():
        low, high = np.percentile(y[is_land], (1, 99))
        height = ((y[is_land] - low) / max(high - low, 2)).clip(0, 1)[:, None]
        image[is_land] = np.array(to_rgb(LOW)) * (1 - height) + np.array(to_rgb(HIGH)) * height
        along_z, along_x = np.gradient(y.reshape(MAP_PIXELS, -1), steps[1] - steps[0])
        light = (SUN[1] - along_x * SUN[0] - along_z * SUN[2]) / np.sqrt(1 + along_x**2 + along_z**2)
        is_cliff = np.hypot(along_x, along_z) > 2.5
        image[is_land] *= np.where(is_cliff, 0.62, 0.86 + 0.2 * light).reshape(-1, 1)[is_land]
    low_ground = np.flatnonzero(y < max((water.position[1] for water in ground.waters), default=-np.inf))
    depths = map(ground.water_depth, *(axis[low_ground].tolist() for axis in (x, y, z)))
    image[low_ground[np.fromiter(depths, float) > 0]] = to_rgb(WATER)
    return image.clip(0, 1).reshape(MAP_PIXELS, MAP_PIXELS, 3)


def _draw_activities(axes: Axes, tracks: Tracks) -> None:
    names = np.array(tracks.world.creatures.compiled.activity_names)
    counts = np.array([sample.activities for sample in tracks.samples])
    peaks = {name: counts[1:, names == name].sum(axis=1).max(initial=0) for name in names.tolist()}
    commonest = sorted(filter(peaks.get, peaks), key=lambda name: -peaks[name])[:MOST_ACTIVITIES]
    names = np.where(np.isin(names, commonest), names, "other")
    colors = activity_colors(names[counts[1:].any(axis=0)].tolist())
    axes.set(title="What the living are doing", ylabel="creatures")
    if colors:
        layers = [counts[:, names == name].sum(axis=1) for name in colors]
        seconds = [sample.seconds for sample in tracks.samples]
        axes.stackplot(seconds, *layers, colors=list(colors.values()), labels=list(colors), linewidth=0)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), reverse=True, handlelength=1)
    axes.margins(x=0)


def _draw_player(threat: Axes, health: Axes, tracks: Tracks, colors: dict[int, str]) -> None:
    world, seconds = tracks.world, [sample.seconds for sample in tracks.samples]
    for kind, color in colors.items():
        name = world.creatures.species_names[kind]
        threat.plot(seconds, [sample.threats[kind] for sample in tracks.samples], color=color, label=name)
    if kills := [kill.tick * TICK for kill in world.game_master.kills]:
        threat.plot(kills, [1.04] * len(kills), "|", color=RED, label="kill")
    threat.set(title="How each species judges the player", ylabel="threat", ylim=(-0.03, 1.1))
    if colors:
        threat.legend(loc="upper left", bbox_to_anchor=(1, 1.1), handlelength=1)
    health.plot(seconds, [sample.health for sample in tracks.samples], color=INK)
    health.set(title="The player's health", xlabel="seconds", ylim=(-4, 106))
