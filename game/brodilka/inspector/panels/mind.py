"""A creature's emotions, the scores of its activities, and its percepts."""

import math

from imgui_bundle import imgui

from brodilka.ai.explain import Explanation, Factor, Score
from brodilka.content.species.facts import FACTS
from brodilka.inspector.colors import EMOTION_COLORS, OWN_EMOTION_COLORS, PERCEPT, activity_color
from brodilka.inspector.emotion_log import KEPT_SECONDS, EmotionLog
from brodilka.inspector.subject import Subject
from brodilka.view.panels.charts import Strip, bar, swatches
from brodilka.view.panels.theme import ACCENT, FAINT, TEXT
from brodilka.view.panels.widgets import say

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
        _percepts(explanation)

    def _draw_emotions(self, subject: Subject) -> None:
        imgui.separator_text(f"Emotions over {KEPT_SECONDS} s")
        seconds, levels = self._emotions.of(subject.row)
        colors = dict(
            zip(subject.explanation.emotions, [*EMOTION_COLORS.values(), *OWN_EMOTION_COLORS], strict=False)
        )
        strip = Strip("emotions", PLOT_HEIGHT)
        for second in range(1, KEPT_SECONDS):
            strip.mark(second / KEPT_SECONDS, TEXT, 1, alpha=0.07)
        for name, history in zip(subject.explanation.emotions, levels.T, strict=False):
            if history.any():
                strip.plot(1 + seconds / KEPT_SECONDS, history, colors[name])
        now = subject.explanation.emotions
        swatches({f"{name} {level:.2f}": colors[name] for name, level in now.items()})


def _percepts(explanation: Explanation) -> None:
    imgui.separator_text("What it knows of")
    for known in explanation.percepts:
        name = f"{known.role}: {known.name}" if known.row >= 0 else known.name
        bar(name, known.sure, known.sense, PERCEPT, faint=not known.is_aim)
        imgui.set_item_tooltip("The bar is how sure it is. The one that its activity is about is bright.")
    if not explanation.percepts:
        say("Nothing.", FAINT)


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
