"""The studies, by the names that the command knows them by."""

from brodilka.lab.living import hunters, persistence, reputation, shells

STUDIES = {
    "valley": persistence.STUDY,
    "hunters": hunters.STUDY,
    "shells": shells.STUDY,
    "reputation": reputation.STUDY,
}
