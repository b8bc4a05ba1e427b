"""A species' state table, with the creature's row lit."""

from brodilka.ai.species.compile import CompiledSpecies
from brodilka.ai.species.compile_states import POSES
from brodilka.ai.species.extensions import NO_ACTION
from brodilka.ai.species.tables import GONE, RESUME
from brodilka.inspector.subject import Subject
from brodilka.view.panels.theme import ACCENT
from brodilka.view.panels.widgets import cells, grid, light_row, say


def draw_states(subject: Subject) -> None:
    """Its species' whole table, with the row that it is on lit."""
    world, compiled = subject.world, subject.world.creatures.compiled
    playhead, table = world.creatures.rows.playheads[subject.row], compiled.state_table
    say(f"On {subject.explanation.state} for {world.tick - playhead.state_began} ticks", ACCENT)
    with grid("states", "row", "pose", "ticks", "action", "next") as is_shown:
        for number in state_rows_of(compiled, world.creatures.species_index[subject.row]) if is_shown else ():
            row = table.rows[number]
            following = {GONE: "gone", RESUME: "resume"}.get(row["next"]) or table.names[row["next"]]
            cells(
                table.names[number],
                POSES[row["pose"]],
                "for ever" if row["ticks"] < 0 else str(row["ticks"]),
                compiled.action_names[row["action"]] if row["action"] != NO_ACTION else "",
                "" if row["ticks"] < 0 else following,
            )
            if number == playhead.state:
                light_row()


def state_rows_of(compiled: CompiledSpecies, species: int) -> range:
    """The table holds every species' rows in turn, and each begins with the first chain of its file."""
    firsts = []
    for kind, one in zip(compiled.tables.species[:], compiled.species, strict=True):
        chains = compiled.tables.activities["chain"][kind["first_activity"] : kind["end_activity"]]
        start = int(chains.min())
        while compiled.state_table.names[start] != f"{next(iter(one.states))}.0":
            start -= 1
        firsts.append(start)
    return range(*[*firsts, len(compiled.state_table.rows)][species : species + 2])
