"""The GameMaster's judgement of the player, the kills behind it, and its pacing."""

import math

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.inspector.playback import Playback, clock
from brodilka.inspector.what_if import spawned_species
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.director.pacing import Pacing
from brodilka.sim.edits import StrikeKill
from brodilka.view.panels.charts import bar
from brodilka.view.panels.theme import ACCENT, ERROR, FAINT, GOOD, TEXT, WARNING, tint
from brodilka.view.panels.widgets import button, printable, say

MOST_NAMED = 2  # species under a kill; its tooltip has them all


def draw_game_master(playback: Playback) -> None:
    world = playback.recorder.world
    game_master, species = world.game_master, spawned_species(world)
    half = (imgui.get_content_region_avail().x - imgui.get_style().item_spacing.x) / 2
    imgui.separator_text("Threat and trust")
    for name in species:
        threat, trust = game_master.threat(name), game_master.trust(name)
        bar(f"{name} threat", threat, f"{threat:.2f}", ERROR, width=half)
        imgui.same_line()
        bar(f"{name} trust", trust, f"{trust:.2f}", GOOD, width=half)
    _pacing(game_master.pacing, world.brain.now.attackers, half)
    imgui.separator_text(f"Kills: {len(game_master.kills)}")
    if game_master.wounds or game_master.rescues:
        say(f"Also wounded: {len(game_master.wounds)}. Saved from an attacker: {len(game_master.rescues)}.")
    if game_master.kills:
        _kills(game_master, species, playback)
    else:
        say("The player has killed nobody.", FAINT)


def _pacing(pacing: Pacing, attackers: int, half: float) -> None:
    imgui.separator_text(f"Pacing: {pacing.difficulty}" + ("" if pacing.adapts else ", not adapting"))
    bar("skill", pacing.skill, f"{pacing.skill:.2f}", GOOD, width=half)
    imgui.set_item_tooltip("Rises with blows landed and attacks dodged; falls with wounds and deaths")
    imgui.same_line()
    bar("intensity", pacing.intensity, f"{pacing.intensity:.2f}", WARNING, width=half)
    imgui.set_item_tooltip("A lull comes when it reaches 1")
    if pacing.lull:
        say(f"A lull: no attack may begin for {pacing.lull_left:.1f} s.", ACCENT)
    else:
        say(f"{attackers} attacking, of {pacing.max_attackers} allowed at once.")
    say(
        f"They wait {pacing.hesitation} steps between attacks, and aim within {pacing.aim_error:.0f}°.", FAINT
    )


def _kills(game_master: GameMaster, species: list[str], playback: Playback) -> None:
    """The newest first. A history can be long, so only the lines in view are made."""
    say("Under each, what it still adds to each grudge:", FAINT)
    held, struck, clipper = playback.changes, None, imgui.ListClipper()
    clipper.begin(len(game_master.kills))
    while clipper.step():
        for line in range(clipper.display_start, clipper.display_end):
            index = len(game_master.kills) - 1 - line
            kill = game_master.kills[index]
            is_held = StrikeKill(kill.id, kill.tick) in held
            if button(f"{icons.ICON_FA_ERASER}##{index}", "Strike this kill from the history", lit=is_held):
                struck = StrikeKill(kill.id, kill.tick)
            imgui.same_line()
            x, _, z = kill.position
            state = "attacking" if kill.attacking else "not attacking"
            deed = f"{clock(kill.tick)}  {kill.species} #{kill.id}, {state}"
            weights = {name: game_master.weight(kill, name) for name in species}
            imgui.begin_group()
            imgui.text_colored(tint(ACCENT if is_held else TEXT), printable(deed))
            imgui.text_disabled(printable(_tell_weights(weights)))
            imgui.end_group()
            if imgui.is_item_hovered():
                lines = [f"At x {x:.0f}, z {z:.0f}. Threat is 1 − exp(−grudge)."]
                lines += [_tell_share(name, weight, game_master) for name, weight in weights.items()]
                imgui.set_tooltip(printable("\n".join(lines)))
    if struck is not None:
        playback.change(struck)


def _tell_weights(weights: dict[str, float]) -> str:
    minded = sorted((name for name in weights if weights[name] >= 0.005), key=lambda name: -weights[name])
    named = [f"{name} +{weights[name]:.2f}" for name in minded[:MOST_NAMED]]
    rest = minded[MOST_NAMED:]
    return (
        ", ".join(named + [f"{len(rest)} more ≤ {weights[name]:.2f}" for name in rest[:1]]) or "nobody minds"
    )


def _tell_share(species: str, weight: float, game_master: GameMaster) -> str:
    grudge = game_master.grudges[list(game_master.harmless).index(species)]
    threat, without = game_master.threat(species), 1 - math.exp(-max(grudge - weight, 0))
    return f"{species}: grudge +{weight:.3f}; threat {threat:.3f}, and {without:.3f} without it"
