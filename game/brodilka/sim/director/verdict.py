"""The ending, told from the kill history."""

from collections import Counter

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.sim.director.history import Kill

SLAUGHTER = 10  # harmless creatures
DISTRUSTED, FEARED, TRUSTED = 0.08, 0.3, 0.6


def tell_verdict(kills: list[Kill], gentle: dict[str, tuple[float, float]]) -> tuple[str, list[str]]:
    """`gentle` has the threat and the trust of each harmless species."""
    hostile = [kill for kill in kills if kill.species not in gentle]
    defended = [kill for kill in kills if kill.species in gentle and kill.attacking]
    innocent = [kill for kill in kills if kill.species in gentle and not kill.attacking]
    afraid = [f"{species}s" for species, (threat, _) in gentle.items() if threat >= FEARED]
    wary = [f"{species}s" for species, (threat, _) in gentle.items() if threat >= DISTRUSTED]
    friends = [f"{species}s" for species, (_, trust) in gentle.items() if trust >= TRUSTED]

    lines = []
    if innocent:
        minutes, seconds = divmod(innocent[0].tick // TICKS_PER_SECOND, 60)
        when = f"{'the first ' * (len(innocent) > 1)}at {minutes}:{seconds:02} on your walk"
        lines.append(f"You killed {_tally(innocent)} that meant you no harm, {when}.")
    else:
        lines.append("You killed nothing that meant you no harm.")
    if defended:
        lines.append(f"You killed {_tally(defended)} in self-defence.")
    if hostile:
        lines.append(f"You brought down {_tally(hostile)}, and no gentle creature holds that against you.")
    if afraid:
        lines.append(f"The {_listed(afraid)} run when they see you coming.")
    elif wary:
        lines.append(f"The {_listed(wary)} are still wary of you.")
    elif innocent:
        lines.append("In time, you were forgiven.")
    if friends:
        lines.append(f"The {_listed(friends)} count you as one of their own.")

    if innocent:
        return ("The Scourge" if len(innocent) >= SLAUGHTER else "The Careless"), lines
    return ("The Friend" if friends else "The Warden" if hostile else "The Quiet Walker"), lines


def _tally(kills: list[Kill]) -> str:
    counts = Counter(kill.species for kill in kills).most_common()
    return _listed([f"{count} {species}{'s' * (count > 1)}" for species, count in counts])


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
