"""Compiled code trusts its indices, so a state that comes from a file is checked first.

Each field's own range is declared with it. Here are the rules that join two fields.
"""

import json

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from brodilka.ai.brain import Brain
from brodilka.ai.movement.verdicts import VERDICTS
from brodilka.ai.population.genome import choices
from brodilka.ai.records.fields import FARTHEST, NOBODY, PLAYER
from brodilka.ai.records.movement import CANDIDATES
from brodilka.ai.records.scene import DEEDS
from brodilka.content.level.doors import travel_ticks
from brodilka.content.level.objects import Door, Item, Level
from brodilka.content.species.parts import SLOTS
from brodilka.core.tables import require_in_range
from brodilka.nav.budget import UNLIMITED
from brodilka.sim.combat.fires import MOST_FLAMES
from brodilka.sim.logic.state import LogicState
from brodilka.sim.storage.snapshot import SAVED_TABLES, Objects, tables_of


def require_sane_state(level: Level, brain: Brain, objects: Objects) -> None:
    creatures, scene = brain.creatures, brain.scene
    crowd, tables, last = creatures.crowd, creatures.compiled.tables, len(creatures) - 1
    lengths = {name: len(rows) for name, rows in tables._asdict().items()} | {
        "creatures": len(creatures),
        "patches": len(scene.patches),
        "fire counts": len(scene.fires) + 1,
        "actors": len(scene.actors),
        "routes": len(scene.routes),
        "berries": len(scene.berries),
        "deeds": len(DEEDS),
        "verdicts": len(VERDICTS),
    }
    for name, rows in tables_of(brain).items():
        require_in_range(rows, SAVED_TABLES[name], lengths)

    species = tables.species[creatures.species_index]
    _within("activity", crowd.decisions["activity"], species["first_activity"], species["end_activity"] - 1)
    counts = np.array([[len(choices(one, slot)) for slot in SLOTS] for one in creatures.compiled.species])
    _within("parts", creatures.parts, -1, counts[creatures.species_index] - 1)
    _within("id", len(np.unique(creatures.id)), len(creatures), len(creatures))
    _within("hop_ticks", crowd.jumps["hop_ticks"], crowd.motions["airborne"], np.inf)
    for axis in "xz":
        _within(
            "candidates", crowd.candidates[axis] - crowd.routes[f"drawn_{axis}"].repeat(CANDIDATES), -8, 8
        )

    json.dumps(msgspec.to_builtins(objects), allow_nan=False)
    judge, flying = objects.game_master, objects.missiles.flying
    _within("the player", objects.player.point[::2], -FARTHEST, FARTHEST)
    _within(
        "fires",
        [len(objects.fires.lasting), len(objects.fires.burning)],
        0,
        [len(scene.fires) - MOST_FLAMES, MOST_FLAMES],
    )
    _within("missiles", [(missile.owner, missile.target) for missile in flying], PLAYER, max(last, NOBODY))
    _within("quest", [*objects.quest.sights, *objects.quest.beacons], 0, len(level.objects) - 1)
    deeds = [*judge.kills, *judge.wounds.values(), *judge.rescues]
    per_species = [judge.grudges, judge.clocks, judge.trusts, *(deed.clocks for deed in deeds)]
    _within("grudges", list(map(len, per_species)), len(tables.species), len(tables.species))
    _within("kills", [deed.species in judge.harmless for deed in deeds], 1, 1)
    told = judge.so_far()
    named = [*told.felled, *(deed.species for deed in [*told.kills, *told.wounds, *told.rescues])]
    _within("the chronicle", [species in told.met or species in judge.harmless for species in named], 1, 1)
    _within("searches", list(objects.searches.floods.values()), -FARTHEST, FARTHEST)
    _within(
        "searches",
        [objects.searches.waiting, *(it for it, _ in objects.searches.paid.values())],
        NOBODY,
        UNLIMITED,
    )
    _require_sane_logic(level, objects.logic)


def _require_sane_logic(level: Level, logic: LogicState) -> None:
    travels = [travel_ticks(thing) for thing in level.objects if isinstance(thing, Door)]
    _within("doors", [len(logic.doors_open), len(logic.door_steps)], len(travels), len(travels))
    _within("doors", logic.door_steps, 0, travels)
    _within("rules", [len(logic.firings), len(logic.fired_at)], len(level.rules), len(level.rules))
    indices = [*logic.pulled, *logic.pressed, *logic.seen_by, *(brood[0] for brood in logic.broods)]
    items = [at for at, thing in enumerate(level.objects) if isinstance(thing, Item)]
    held = [at for at, item in zip(items, logic.items, strict=True) if item.carrier == PLAYER]
    brought = logic.arrival.items if logic.arrival else []
    _within("items", [held == sorted(logic.carried), set(brought) <= set(items)], 1, 1)
    _within("fog", [fog.start, fog.end] if (fog := logic.light.fog) else [], 0, 1)
    _within("switches", indices, 0, len(level.objects) - 1)


def _within(name: str, values: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
    if not np.all(np.greater_equal(values, low) & np.less_equal(values, high)):
        raise ValueError(f"{name} is out of range")
