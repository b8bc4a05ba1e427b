"""What each species is to each other, from their `relations` tables and `prey` lists."""

from collections.abc import Mapping

import numpy as np

from brodilka.ai.species.tables import (
    IS_ENEMY,
    IS_FRIEND,
    IS_IGNORED,
    IS_PREY,
    IS_THREAT,
    MAY_BE_PREY,
    MAY_BE_THREAT,
)
from brodilka.content.species.format import Species
from brodilka.core.errors import BadInput, suggest

BITS = {"prey": IS_PREY, "threat": IS_THREAT, "enemy": IS_ENEMY, "friend": IS_FRIEND, "ignore": IS_IGNORED}


def compile_relations(species: Mapping[str, Species], sources: Mapping[str, str]) -> np.ndarray:
    """A row for each species, with a column for each and then one for the player."""
    names = [*species, "player"]
    stated = np.zeros((len(species), len(names)), np.int32)
    listed = stated.copy()
    for own, (name, one) in enumerate(species.items()):
        for prey in one.prey:
            if prey not in names:
                raise BadInput(f'{sources[name]}: prey: unknown species "{prey}"; {suggest(prey, names)}')
            listed[own, names.index(prey)] = MAY_BE_PREY
        for other, relation in one.relations.items():
            if other not in (known := [*names, "kin"]):
                raise BadInput(
                    f"{sources[name]}: relations.{other}: unknown species; {suggest(other, known)}"
                )
            stated[own, names.index(other) if other in names else own] = BITS[relation]
    relations = np.where(stated > 0, stated, listed)
    # A hunter is a threat to its prey, unless the prey's own file says what the hunter is to it.
    hunters = relations[:, :-1].T.copy()
    is_unsaid = (stated[:, :-1] == 0) & ((listed[:, :-1] == 0) | np.eye(len(species), dtype=bool))
    relations[:, :-1] |= is_unsaid * (
        IS_THREAT * (hunters == IS_PREY) + MAY_BE_THREAT * (hunters == MAY_BE_PREY)
    )
    return relations
