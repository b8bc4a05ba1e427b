"""What a creature keeps a percept of, and which of those each fact speaks of."""

from brodilka.content.species.format import Curve

SUBJECTS = ("player", "hunter", "prey", "foe", "friend", "noise", "body", "fire", "runners")
THE_PLAYER, HUNTER, QUARRY, FOE, FRIEND, NOISE, BODY, FIRE, RUNNERS = range(len(SUBJECTS))
# Where a subject could stand: a reason speaks of nobody, of an emotion with no cause, or of one lost.
UNNAMED, CAUSELESS, LOST = -1, -2, -3
# A clue may point at whatever hurt it last, or at the cause of emotion 0, 1 and so on.
ATTACKER, FIRST_CAUSE = len(SUBJECTS), len(SUBJECTS) + 1

_FACTS_ABOUT = {
    THE_PLAYER: (
        "noticed", "watching", "heard", "aware", "distance", "approach", "armed", "swinging", "back_turned",
    ),
    HUNTER: ("hunter", "hunted", "hunter_distance"),
    QUARRY: ("prey", "prey_distance"),
    FOE: ("foe", "enemy"),
    FRIEND: ("friend", "friend_distance"),
    NOISE: ("noise", "noise_distance"),
    BODY: ("corpse", "carrion"),
    FIRE: ("fire",),
    RUNNERS: ("kin_running", "kin_alarm"),
    ATTACKER: ("pain",),
}  # fmt: skip
_SUBJECT_OF = {fact: subject for subject, facts in _FACTS_ABOUT.items() for fact in facts}


def clues_in(curves: tuple[Curve, ...], emotions: list[str]) -> list[tuple[str, int, int, float]]:
    """Each fact that raises the reason and speaks of somebody, with that subject, its rank and its weight.

    The first curve that speaks of anybody decides, but the player ranks after everyone else: in
    "the player is near and it has a foe", the player is a condition and the foe is the cause.
    """
    subjects = _SUBJECT_OF | {name: FIRST_CAUSE + at for at, name in enumerate(emotions)}
    ranked = []
    for at, curve in enumerate(curves):
        clues = [
            (fact, subjects[fact], 0.0 if fact.endswith("distance") else abs(weight))
            for fact, weight in ({curve.of: 1.0} if isinstance(curve.of, str) else curve.of).items()
            if fact in subjects and (fact.endswith("distance") or (weight > 0) == (curve.to >= curve.start))
        ]
        rank = at + len(curves) * all(subject == THE_PLAYER or not weight for _, subject, weight in clues)
        ranked += [(fact, subject, rank, weight) for fact, subject, weight in clues]
    return sorted(ranked, key=lambda clue: clue[2])
