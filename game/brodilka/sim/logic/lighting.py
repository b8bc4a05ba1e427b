"""The passing hour, the fog and the lamps, and how dark they make it where each body stands."""

from functools import lru_cache

import numpy as np

from brodilka.ai.brain import Brain
from brodilka.ai.perception.light import LightGrid, Lit, darkness_at, shine
from brodilka.ai.records.scene import FLAMING
from brodilka.ai.records.turns import thinkers
from brodilka.ai.species.compile import CompiledSpecies
from brodilka.content.kit import Kit
from brodilka.content.level.light import HOURS, Light, Weather
from brodilka.content.level.objects import Fire, Lamp, Level
from brodilka.content.level.references import Names
from brodilka.content.level.rules import LIGHT_DEEDS, Do
from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.core.tables import records, table
from brodilka.physics.light_map import Bytes, LightMap, lamp_of, light_map_of
from brodilka.sim.logic.glow import Glow
from brodilka.sim.logic.state import Fade, LightState, LogicState

USUAL_FADE = 3.0  # seconds
DARK_LOSS, FOG_LOSS = 0.85, 0.7  # of sight, at their worst


def light_of(level: Level) -> Light | None:
    """None for a level that says nothing of light."""
    has_lamps = any(type(thing) is Lamp for thing in level.objects)
    has_deeds = any(deed.kind in LIGHT_DEEDS for rule in level.rules for deed in rule.do)
    return level.light or (Light() if has_lamps or has_deeds else None)


class Lighting:
    def __init__(self, kit: Kit, light: Light, logic: LogicState) -> None:
        self.light, self._logic, self.glow = light, logic, Glow()
        self.map: LightMap = light_map_of(kit, light.dark_indoors)
        self._lamps = {at: it for at, it in enumerate(kit.level.objects) if isinstance(it, Lamp | Fire)}
        self._summed: tuple[set[int], Bytes, Bytes] | None = None
        self._lit, self._sky = table(Lit, 1), self.map.sky.ravel()
        self._lit[0] = (*self.map.low, self.map.side, *self.map.shape, 0, 0, 0, 0)
        self._lit_now = records(self._lit)[0]

    @property
    def state(self) -> LightState:
        return self._logic.light

    def weather(self, tick: float) -> Weather:
        light, state = self.light, self.state
        passed = light.day_length and tick * TICK * HOURS / light.day_length
        fog = state.fog.at(tick) if state.fog else light.fog
        return Weather((light.hour + passed + state.hours_skipped.at(tick)) % HOURS, fog, light.moon)

    def is_burning(self, index: int) -> bool:
        return getattr(self._lamps[index], "lit", True) != (index in self.state.switched)

    def lamplight(self) -> tuple[Bytes, Bytes]:
        """The grid's colours, and its brightness, flattened. They are kept until a lamp changes."""
        if self._summed is None or self._summed[0] != self.state.switched:
            colors = self.map.lamplight(
                [lamp_of(it) for at, it in self._lamps.items() if self.is_burning(at)]
            )
            brightest = np.maximum(np.maximum(colors[..., 0], colors[..., 1]), colors[..., 2])
            self._summed = set(self.state.switched), colors, brightest.ravel()
        return self._summed[1:]

    def darkness(self, feet: Floats, weather: Weather) -> Floats:
        """0 in daylight or by a lamp, and 1 where there is no light at all."""
        grid = records(self._grid_in(weather))
        return np.array([darkness_at(grid, *point) for point in np.reshape(feet, (-1, 3)).tolist()])

    def _grid_in(self, weather: Weather) -> LightGrid:
        now = self._lit_now
        now.brightness, now.hour, now.nighttime = weather.brightness, weather.hour, 1 - weather.daylight
        now.fog_loss = FOG_LOSS * weather.fog
        return LightGrid(self._lit, self._sky, self.lamplight()[1])

    def do(self, deed: Do, names: Names, tick: int) -> None:
        state, now = self.state, self.weather(tick)
        ends = tick + round((USUAL_FADE if deed.over is None else deed.over) * TICKS_PER_SECOND)
        if deed.hour is not None:
            skipped = state.hours_skipped.at(tick) % HOURS
            state.hours_skipped = Fade(tick, ends, skipped, skipped + round(deed.hour - now.hour, 9) % HOURS)
        elif deed.fog is not None:
            state.fog = Fade(tick, ends, now.fog, deed.fog)
        else:
            for index in names.find(deed.light or deed.douse or "", Lamp):
                if self.is_burning(index) != bool(deed.light):
                    state.switched ^= {index}

    def show(self, brain: Brain) -> None:
        self.shine_on(brain, thinkers(len(brain.creatures), brain.now.tick))

    def shine_on(self, brain: Brain, rows: Ints) -> None:
        """Tell them of the light, and note how much of it is on them and on the player."""
        creatures, actor, grid = brain.creatures, brain.actor, self._grid_in(self.weather(brain.now.tick))
        feet, losses = (actor.x, actor.y, actor.z), _dark_losses(creatures.compiled)
        darkness = shine(creatures.crowd, grid, losses, self.glow.rows(creatures, feet), rows, *feet)
        actor.darkness = 0.0 if actor.deed == FLAMING else darkness


@lru_cache(maxsize=4)
def _dark_losses(compiled: CompiledSpecies) -> Floats:
    return np.array([DARK_LOSS * (1 - one.night_vision) for one in compiled.species])
