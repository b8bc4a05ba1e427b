"""Puts into words why a creature runs, and how it came by its opinion."""

from brodilka.ai.perception.sight import distance_to, sight_range
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.fields import FLAMES, NOBODY, PLAYER
from brodilka.ai.records.perception import FATHER, FED, KILLED, MOTHER, NO_DEED, RESCUED, TELLERS, WOUNDED
from brodilka.ai.records.percepts import percept_of
from brodilka.ai.records.scene import DEEDS, Scene
from brodilka.ai.species.subjects import BODY, FIRE, NOISE, RUNNERS

LONGEST_CHAIN = 6  # runners named in a sentence
ATTITUDES = (
    (-0.4, "Afraid of you"),
    (-0.12, "Wary of you"),
    (0.2, ""),
    (0.6, "Warming to you"),
    (2, "Fond of you"),
)
VERBS = {KILLED: "kill", WOUNDED: "wound", RESCUED: "stand up for"}
PARENTS = {MOTHER: "mother", FATHER: "father"}
THINGS = {NOISE: "a noise", FIRE: "fire", RUNNERS: "running kin"}


def name_of(creatures: Creatures, who: int) -> str:
    return "the player" if who == PLAYER else creatures.name_of(who) if who >= 0 else "somebody"


def name_of_subject(creatures: Creatures, row: int, subject: int) -> str:
    name = THINGS.get(subject) or name_of(creatures, percept_of(creatures.rows, row, subject).who)
    return f"the body of {name}" if subject == BODY else name


def panic_chain(creatures: Creatures, row: int) -> list[int]:
    """It ends early at a runner that has since taken a new fright, whose old one is forgotten."""
    frights, chain = creatures.rows.frights, list[int]()
    while (
        frights[row].first_runner != row and (source := frights[row].stirred_by) >= 0 and source not in chain
    ):
        chain.append(source)
        if frights[source].stirred_at > frights[row].stirred_at:
            break
        row = source
    return chain


def tell_of_fright(creatures: Creatures, row: int, chain: list[int]) -> str:
    fright = creatures.rows.frights[row]
    steps = [f"saw #{creatures.id[runner]} run" for runner in chain[:LONGEST_CHAIN]]
    if chain and fright.first_runner not in (chain[:LONGEST_CHAIN][-1], NOBODY):
        steps.append(f"caught it through others from #{creatures.id[fright.first_runner]}")
    who = name_of(creatures, fright.first_cause)
    cause = "felt fire" if fright.first_cause == FLAMES else DEEDS[fright.first_deed].format(who)
    return ", which ".join([*steps, f"{cause} at {fright.first_distance:.0f} m"])


def rumour_chain(creatures: Creatures, row: int) -> list[int]:
    """The ids of who told it, who told them and so on, ending with the witness."""
    story = creatures.rows.stories[row]
    tellers = story.tellers[: min(story.tellings, TELLERS)]
    return [*tellers, story.witness] if story.tellings > TELLERS else tellers


def tell_of_opinion(creatures: Creatures, row: int) -> str:
    """Empty while it has none to speak of."""
    story, opinion = creatures.rows.stories[row], creatures.opinion[row]
    attitude = next(words for below, words in ATTITUDES if opinion < below)
    if not attitude or story.deed == NO_DEED:
        return ""
    clauses, subject = [], ""
    for teller, kinship in list(zip(story.tellers, story.kinship, strict=True))[: story.tellings]:
        if not kinship:
            clauses.append(f"{subject}heard from #{teller}")
            subject = "who "
        elif subject in ("", "who "):
            subject = f"{'whose' if subject else 'its'} {PARENTS[kinship]} "
        else:
            subject = f"{subject.rstrip()}'s {PARENTS[kinship]} "
    if story.tellings > TELLERS:
        clauses.append(f"{subject}had it through others from #{story.witness}")
        subject = "who "
    if story.deed == FED:
        deed = "was fed by you"
    elif story.deed not in VERBS:
        deed = "kept your company in peace"
    elif story.deed == WOUNDED and story.victim == story.witness:
        deed = "was wounded by you"
    else:
        deed = f"saw you {VERBS[story.deed]} #{story.victim}"
    return f"{attitude}: {', '.join([*clauses, subject + deed])}."


def tell_of_sight(scene: Scene, creatures: Creatures, row: int) -> str:
    """Empty unless the player would be near enough to see on a clear day, and now is not."""
    crowd, memory = creatures.rows, creatures.rows.memories[row]
    actor = scene.actors[memory.actor]
    distance = distance_to(crowd.bodies[row], actor.x, actor.y, actor.z)
    reach = sight_range(crowd, row, actor.darkness)
    if not (actor.present and reach < distance <= crowd.traits[row].view_distance):
        return ""
    cause = "Fog" if memory.fog_loss > memory.dark_loss * actor.darkness else "Darkness"
    return f"{cause} hides the player at {distance:.1f} m: it sees that spot only from {reach:.1f} m."
