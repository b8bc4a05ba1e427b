"""Brings the body of an older save or replay up to the next version. Adding a field needs nothing here."""

import json
import math
from typing import Any

import msgspec
import numpy as np

Body = dict[str, Any]

_RENAMED_IN_2 = {
    "pace": "speed",
    "alarm": "own_alarm",
    "pulse": "checksum",
    "noise_radius": "loudness",
    "noise_until": "noisy_until",
} | {f"lure_{axis}": f"shared_goal_{axis}" for axis in "xyz"}


def _from_1(kind: str, body: Body) -> None:
    """Version 1 had a fixed population, in which a row was a creature's id."""
    _world_from_1(body["start"] if kind == "replay" else body)
    if kind != "replay":
        return
    body["brain"] = "0.1.0"
    for edit in (edit for edits in body["edits"].values() for edit in edits):
        edit |= {new: edit.pop(old) for old, new in (("row", "id"), ("rows", "ids")) if old in edit}
        edit |= {"damage": {"by": -2}, "strikekill": {"type": "strikenthkill"}}.get(edit["type"], {})


def _world_from_1(world: Body) -> None:
    def renamed(table: Body) -> Body:
        return {_RENAMED_IN_2.get(name, name): column for name, column in table.items()}

    tables = world["tables"]
    species = _values(tables["bodies"]["species"])
    world["count"] = len(species)
    tables["creatures"] = tables.pop("bodies") | renamed(tables.pop("minds"))
    tables["creatures"]["id"] = _column(np.arange(len(species)))
    tables["now"] = renamed(tables["now"])
    tables["actors"] = {name.removeprefix("player_"): column for name, column in tables["now"].items()}
    _percepts_from_1(tables, len(species))

    pins: dict[str, np.ndarray] = {}
    first = 0
    for spawn in (thing for thing in json.loads(world["level"])["objects"] if thing["type"] == "spawn"):
        rows = slice(first, first := first + spawn.get("count", 1))
        for name in spawn.get("traits", ()):
            pins.setdefault(name, np.zeros(len(species), bool))[rows] = True
    tables["pins"] = {name: _column(pinned) for name, pinned in pins.items()}

    objects = msgspec.msgpack.decode(world.pop("actors"))
    for kill in objects["game_master"]["kills"]:
        kill["id"] = kill["row"]
    for missile in objects["missiles"]["flying"]:
        missile["species"] = int(species[missile["owner"]])
    world["objects"] = msgspec.msgpack.encode(objects)


def _percepts_from_1(tables: Body, count: int) -> None:
    """A creature knew of the player and of one foe, and thought of the player as its whole species did."""
    creatures, aware = tables["creatures"], _values(tables["facts"]["aware"])
    foe, player, quarrel = _values(creatures["foe"]), 0, 3  # two of the nine percepts
    percepts = {name: np.zeros((count, 9)) for name in ("x", "y", "z", "sure")}
    percepts["who"] = np.full((count, 9), -1)
    for axis in "xyz":
        percepts[axis][:, player] = _values(creatures[f"known_{axis}"])
        percepts[axis][:, quarrel] = _values(creatures[axis])[foe]
        creatures[f"place_{axis}"] = _column(
            _values(tables["traits"].get(f"home_{axis}", creatures[axis]))[:, None]
        )
    percepts["sure"][:, player], percepts["sure"][:, quarrel] = aware, foe >= 0
    percepts["who"][:, player], percepts["who"][:, quarrel] = -2, foe
    tables["percepts"] = {name: _column(values.ravel()) for name, values in percepts.items()}
    creatures["known"] = _column((aware > 0) << player | (foe >= 0) << quarrel)
    creatures["is_known"] = _column(np.ones((count, 1), bool))
    standing = _values(tables["standings"]["trust"]) - _values(tables["standings"]["threat"])
    creatures["opinion"] = _column(standing[_values(creatures["species"])])


def _from_2(kind: str, body: Body) -> None:
    """Version 2 had no verbs in its commands, and a reputation that needed no witnesses."""
    world = body["start"] if kind == "replay" else body
    objects = msgspec.msgpack.decode(world["objects"])
    if arrival := objects.get("logic", {}).get("arrival"):
        trusts, grudges = arrival["trusts"], arrival["grudges"]
        arrival["word"] = {name: trusts[name] - 1 + math.exp(-grudges[name]) for name in trusts}
        world["objects"] = msgspec.msgpack.encode(objects)
    if kind == "replay":
        ticks = np.frombuffer(body["ticks"], np.uint8).reshape(-1, 44)
        body["ticks"] = np.insert(ticks, 36, 0, axis=1).tobytes()


def _values(column: list[Any]) -> np.ndarray:
    dtype, shape, data = column
    return np.frombuffer(data, dtype).reshape(shape)


def _column(values: np.ndarray) -> list[Any]:
    return [values.dtype.str, list(values.shape), values.tobytes()]


MIGRATIONS = [_from_1, _from_2]
