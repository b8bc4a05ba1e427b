"""The ending, told from the history of deeds."""

from collections import Counter

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.words import listed, spaced
from brodilka.sim.director.history import Deed

SLAUGHTER = 10  # harmless creatures killed, or as much harm in wounds
SCRATCH = 0.05  # of a kill; a lesser wound is not told of
DISTRUSTED, FEARED, TRUSTED = 0.08, 0.3, 0.6


def tell_verdict(
    kills: list[Deed],
    wounds: list[Deed],
    rescues: list[Deed],
    gentle: dict[str, tuple[float, float]],
    met: dict[str, str],
) -> tuple[str, list[str]]:
    """`gentle` has each harmless species' threat and trust, and `met` the plurals of those that are here."""
    hostile = [kill for kill in kills if kill.species not in gentle]
    defended = [kill for kill in kills if kill.species in gentle and kill.attacking]
    innocent = [kill for kill in kills if kill.species in gentle and not kill.attacking]
    hurt = [it for it in wounds if it.species in gentle and not it.attacking and it.share >= SCRATCH]
    standings = [(met[species], *standing) for species, standing in gentle.items() if species in met]
    afraid = [name for name, threat, _ in standings if threat >= FEARED]
    wary = [name for name, threat, _ in standings if FEARED > threat >= DISTRUSTED]
    friends = [name for name, threat, trust in standings if trust >= TRUSTED and threat < DISTRUSTED]

    def tally(deeds: list[Deed]) -> str:
        counts = Counter(deed.species for deed in deeds).most_common()
        return listed([f"{count} {met[name] if count > 1 else spaced(name)}" for name, count in counts])

    lines = []
    if innocent:
        minutes, seconds = divmod(innocent[0].tick // TICKS_PER_SECOND, 60)
        when = f"{'the first ' * (len(innocent) > 1)}at {minutes}:{seconds:02} on your walk"
        lines.append(f"You killed {tally(innocent)} that meant you no harm, {when}.")
    elif not hurt:
        lines.append("You killed nothing that meant you no harm.")
    if hurt:
        lines.append(f"You left {tally(hurt)} wounded, unprovoked.")
    if defended:
        lines.append(f"You killed {tally(defended)} in self-defence.")
    if hostile:
        lines.append(f"You brought down {tally(hostile)}, and no gentle creature holds that against you.")
    if rescues:
        lines.append(f"You came to the aid of {tally(list({it.id: it for it in rescues}.values()))}.")
    if afraid:
        lines.append(f"The {listed(afraid)} run when they see you coming.")
    if wary:
        lines.append(f"The {listed(wary)} are still wary of you.")
    if (innocent or hurt) and not (afraid or wary):
        lines.append("In time, you were forgiven.")
    if friends:
        lines.append(f"The {listed(friends)} count you as one of their own.")

    if innocent or hurt:
        harm = sum(deed.share for deed in [*innocent, *hurt])
        return ("The Scourge" if harm >= SLAUGHTER else "The Careless"), lines
    return ("The Friend" if friends else "The Warden" if hostile else "The Quiet Walker"), lines
