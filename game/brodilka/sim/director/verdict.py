"""The ending, told from the history of deeds."""

from collections import Counter, defaultdict

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.words import listed, spaced
from brodilka.sim.director.chronicle import Chronicle
from brodilka.sim.director.history import Deed

SLAUGHTER = 10  # harmless creatures killed, or as much harm in wounds
SCRATCH = 0.05  # of a kill; a lesser wound is not told of
DISTRUSTED, FEARED, TRUSTED = 0.08, 0.3, 0.6
STEALTHY, GLIMPSES = 20, 3  # the least seconds of creeping, and the most hostile creatures that saw them
A_FOLLOWING, MOST_NAMED = 3, 7  # companions
FATES = ("stayed", "died", "behind", "parted")


def tell_verdict(chronicle: Chronicle, gentle: dict[str, tuple[float, float]]) -> tuple[str, list[str]]:
    """`gentle` has each harmless species' threat and trust."""
    kills, wounds, rescues, met = chronicle.kills, chronicle.wounds, chronicle.rescues, chronicle.met
    hostile = [kill for kill in kills if kill.species not in gentle]
    defended = [kill for kill in kills if kill.species in gentle and kill.attacking]
    innocent = [kill for kill in kills if kill.species in gentle and not kill.attacking]
    hurt = [it for it in wounds if it.species in gentle and not it.attacking and it.share >= SCRATCH]
    standings = [(met[species], *standing) for species, standing in gentle.items() if species in met]
    afraid = [name for name, threat, _ in standings if threat >= FEARED]
    wary = [name for name, threat, _ in standings if FEARED > threat >= DISTRUSTED]
    friends = [name for name, threat, trust in standings if trust >= TRUSTED and threat < DISTRUSTED]

    def tally(deeds: list[Deed]) -> str:
        return _tally([deed.species for deed in deeds], met)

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
    lines += _tell_of_companions(chronicle)
    seen, met_hostiles = len(chronicle.spotted_by), any(species not in gentle for species in met)
    if is_unseen := met_hostiles and chronicle.seconds_crept >= STEALTHY and seen <= GLIMPSES and not kills:
        lines.append(f"Of all that would have harmed you, {f'only {seen}' if seen else 'none'} ever saw you.")
    if chronicle.deaths:
        lines.append(
            f"You fell {'once' if chronicle.deaths == 1 else f'{chronicle.deaths} times'}, and got up again."
        )
    lines += chronicle.notes

    if innocent or hurt:
        harm = sum(deed.share for deed in [*innocent, *hurt])
        return ("The Scourge" if harm >= SLAUGHTER else "The Careless"), lines
    has_following = sum(it.fate == "stayed" for it in chronicle.companions.values()) >= A_FOLLOWING
    if is_unseen and not has_following:
        return "The Unseen", lines
    is_loved = friends or has_following
    return ("The Friend" if is_loved else "The Warden" if hostile else "The Quiet Walker"), lines


def _tell_of_companions(chronicle: Chronicle) -> list[str]:
    groups = defaultdict(list)
    for it in chronicle.companions.values():
        where = it.met_in if it.fate == "stayed" else it.last_in if it.fate == "died" else ""
        groups[it.fate, where, it.killer].append(it.name)
    lines = []
    for (fate, where, killer), names in sorted(groups.items(), key=lambda it: FATES.index(it[0][0])):
        if fate == "stayed":
            since = f" all the way from {where}" if where and where != chronicle.level else ""
            lines.append(f"{_roll(names)} came with you{since}.")
        elif fate == "behind":
            lines.append(f"{_roll(names)} stayed behind, waiting for you.")
        elif fate == "parted":
            lines.append(f"{_roll(names)} went with you for a while.")
        else:
            how = {"player": "died by your hand", "": "died"}.get(killer) or f"fell to the {spaced(killer)}"
            lines.append(f"{_roll(names)} {how}{f' in {where}' if where else ''}.")
    if chronicle.felled:
        lines.append(f"Your companions brought down {_tally(chronicle.felled, chronicle.met)}.")
    return lines


def _roll(names: list[str]) -> str:
    is_long = len(names) > MOST_NAMED + 1
    return listed([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"] if is_long else names)


def _tally(species: list[str], plurals: dict[str, str]) -> str:
    counts = Counter(species).most_common()
    return listed([f"{count} {plurals[name] if count > 1 else spaced(name)}" for name, count in counts])
