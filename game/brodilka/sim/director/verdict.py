"""The ending, told from the kill history."""

from collections import Counter
from typing import TYPE_CHECKING

from brodilka.core.clock import TICKS_PER_SECOND

if TYPE_CHECKING:
    from brodilka.sim.director.game_master import GameMaster, Kill

SLAUGHTER = 10  # harmless creatures
DISTRUSTED, FEARED, TRUSTED = 0.08, 0.3, 0.6


def tell_verdict(judge: "GameMaster") -> tuple[str, list[str]]:
    hostile = [kill for kill in judge.kills if not judge.harmless[kill.species]]
    defended = [kill for kill in judge.kills if judge.harmless[kill.species] and kill.attacking]
    innocent = [kill for kill in judge.kills if judge.harmless[kill.species] and not kill.attacking]
    gentle = [species for species, is_harmless in judge.harmless.items() if is_harmless]
    afraid = [f"{species}s" for species in gentle if judge.threat(species) >= FEARED]
    wary = [f"{species}s" for species in gentle if judge.threat(species) >= DISTRUSTED]
    friends = [f"{species}s" for species in gentle if judge.trust(species) >= TRUSTED]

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


def _tally(kills: "list[Kill]") -> str:
    counts = Counter(kill.species for kill in kills).most_common()
    return _listed([f"{count} {species}{'s' * (count > 1)}" for species, count in counts])


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
