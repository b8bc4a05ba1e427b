"""A creature's emotions, the scores of its activities, and its row in the state table."""

import math

from imgui_bundle import imgui

from brodilka.ai.explain import Factor, Score
from brodilka.ai.species.compile import Rulebook
from brodilka.ai.species.compile_states import POSES
from brodilka.ai.species.extensions import NO_ACTION
from brodilka.ai.species.facts import EMOTIONS, FACTS
from brodilka.ai.species.tables import GONE, RESUME
from brodilka.inspector.colors import EMOTION_COLORS, activity_color
from brodilka.inspector.emotion_log import KEPT_SECONDS, EmotionLog
from brodilka.inspector.subject import Subject
from brodilka.view.panels.charts import Strip, bar, cells, grid, light_row, say, swatches
from brodilka.view.panels.theme import ACCENT, FAINT, TEXT

PLOT_HEIGHT = 64  # pixels


class MindPanel:
    def __init__(self, emotions: EmotionLog) -> None:
        self._emotions = emotions
        self._flipped: set[str] = set()  # clicked; only the current activity starts with its terms shown

    def draw(self, subject: Subject) -> None:
        self._draw_emotions(subject)
        imgui.separator_text("Scores")
        explanation = subject.explanation
        highest = explanation.scores[0].value or 1
        # In a fixed order, or the rows would jump about under the pointer.
        for score in sorted(explanation.scores, key=lambda score: (-score.priority, score.activity)):
            is_current = score.activity == explanation.activity
            if _score_bar(score, highest, is_current):
                self._flipped ^= {score.activity}
            if is_current != (score.activity in self._flipped):
                _terms(score)

    def _draw_emotions(self, subject: Subject) -> None:
        imgui.separator_text(f"Emotions over {KEPT_SECONDS} s")
        seconds, levels = self._emotions.of(subject.row)
        strip = Strip("emotions", PLOT_HEIGHT)
        for second in range(1, KEPT_SECONDS):
            strip.mark(second / KEPT_SECONDS, TEXT, 1, alpha=0.07)
        for name, history in zip(EMOTIONS, levels.T, strict=True):
            if history.any():
                strip.plot(1 + seconds / KEPT_SECONDS, history, EMOTION_COLORS[name])
        now = subject.explanation.emotions
        swatches({f"{name} {level:.2f}": EMOTION_COLORS[name] for name, level in now.items()})


def _score_bar(score: Score, highest: float, is_current: bool) -> bool:
    name = score.activity.replace("_", " ")
    note = " (now)" if is_current else "" if score.allowed else " (not yet allowed)"
    share, color = score.value / highest, activity_color(score.activity)
    clicked = bar(name + note, share, f"{score.value:.2f}", color, faint=not score.allowed)
    imgui.set_item_tooltip("Its priority times its strongest reason. Click to show or hide the terms.")
    return clicked


def _terms(score: Score) -> None:
    imgui.push_id(score.activity.replace("#", "_"))
    imgui.indent()
    for reason, factors in score.reasons.items():
        strength = math.prod(factor.value for factor in factors)
        product = " × ".join([f"priority {score.priority:g}", *(f"{factor.value:.2f}" for factor in factors)])
        words = f"{reason.replace('_', ' ')}: {product} = {score.priority * strength:.2f}"
        say(words, ACCENT if reason == score.reason and strength else FAINT)
        for at, factor in enumerate(factors):
            imgui.push_id(f"{reason}{at}".replace("#", "_"))
            _factor(factor)
            imgui.pop_id()
    imgui.unindent()
    imgui.pop_id()


def _factor(factor: Factor) -> None:
    facts = {f"{name.replace('_', ' ')} {value:.2f}": FACTS.get(name) for name, value in factor.facts.items()}
    bar(", ".join(facts), factor.value, f"× {factor.value:.2f}", FAINT)
    lines = [f"{fact}: {meaning or 'a registered sense'}" for fact, meaning in facts.items()]
    imgui.set_item_tooltip(
        "\n".join([*lines, f"The curve turns {factor.input:.2f} into {factor.value:.2f}."])
    )


def draw_states(subject: Subject) -> None:
    """Its species' whole table, with the row that it is on lit."""
    world, book = subject.world, subject.world.creatures.rulebook
    body, table = world.creatures.rows.bodies[subject.row], book.state_table
    say(f"On {subject.explanation.state} for {world.tick - body.state_began} ticks", ACCENT)
    with grid("states", "row", "pose", "ticks", "action", "next") as is_shown:
        for number in state_rows_of(book, body.species) if is_shown else ():
            row = table.rows[number]
            following = {GONE: "gone", RESUME: "resume"}.get(row["next"]) or table.names[row["next"]]
            cells(
                table.names[number],
                POSES[row["pose"]],
                "for ever" if row["ticks"] < 0 else str(row["ticks"]),
                book.action_names[row["action"]] if row["action"] != NO_ACTION else "",
                "" if row["ticks"] < 0 else following,
            )
            if number == body.state:
                light_row()


def state_rows_of(book: Rulebook, species: int) -> range:
    """The table holds every species' rows in turn, and each begins with the first chain of its file."""
    firsts = []
    for kind, one in zip(book.rules.kinds[:], book.species, strict=True):
        chains = book.rules.options["chain"][kind["first_activity"] : kind["end_activity"]]
        start = int(chains.min())
        while book.state_table.names[start] != f"{next(iter(one.states))}.0":
            start -= 1
        firsts.append(start)
    return range(*[*firsts, len(book.state_table.rows)][species : species + 2])
