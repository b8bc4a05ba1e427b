"""The HUD: what it shows, where, and for how long."""

import math
from collections.abc import Iterable

import numpy as np

from brodilka.content.level.objects import Hint, Pickup
from brodilka.core.compass import heading_of
from brodilka.play.hud import creature_parts, parts
from brodilka.play.hud.company import Company
from brodilka.play.hud.gaze import Gaze
from brodilka.play.hud.message_queue import MessageQueue
from brodilka.play.hud.opinions import MOST_SHOWN, Opinions
from brodilka.play.hud.parts import CARD, SLIM_CARD, TALL_CARD
from brodilka.play.input.controls import name_keys
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.moods.moods import Moods
from brodilka.view.ui import icons
from brodilka.view.ui.canvas import AMBER, Canvas, Slot, set_opacity

EDGE, GAP, WIDEST_HINT, NEWS_DROP = 22, 8, 640, 118  # points
OPINION_TICKS = 7  # between two looks at the GameMaster
PAIN_SECONDS = 0.7
FINDS = {"flamethrower": "A flamethrower! Hold {swing} to burn.", "health": "You feel whole again."}
SUPPLIES = {"berries": "You pick berries. Throw one with {berry}.", "fuel": "You find fuel."}
EYE_LEVEL = 120  # points above the middle, where a creature's card hangs if nothing is in its way


class Hud:
    def __init__(self, world: World, moods: Moods) -> None:
        self._world = world
        self.gaze, self.company = Gaze(world, moods), Company(world)
        self.canvas = Canvas()
        self.opinions, self.news, self.hints = Opinions(world), MessageQueue(), MessageQueue()
        self._pain, self._blow_heading = 0.0, math.nan
        root = self.canvas.root
        self._pain_slot, self._blow = Slot(root, parts.pain), Slot(root, parts.blow_from)
        self._creeping = Slot(root, parts.creeping)
        parts.crosshair(root)
        self._health, self._weapon = Slot(root, parts.health), Slot(root, parts.weapon)
        self._fuel, self._pouch = Slot(root, parts.fuel), Slot(root, parts.pouch)
        self._company_card = Slot(root, creature_parts.company)
        self._lines = Slot(root, creature_parts.lines)
        self._description = Slot(root, creature_parts.description)
        self._beacons, self._next = Slot(root, parts.beacons), Slot(root, parts.next_beacon)
        self._needle = Slot(root, icons.arrow)
        self._objective, self._carried = Slot(root, parts.objective), Slot(root, parts.carried)
        self._lighting = Slot(root, parts.lighting)
        self._opinions = [Slot(root, parts.opinion) for _ in range(MOST_SHOWN)]
        self._news, self._hint = Slot(root, parts.news), Slot(root, parts.hint)
        self._death = Slot(root, parts.death)
        self.opinions.update()
        if world.arrival and not world.tick:
            self.news.add(world.kit.level.name)

    def tick(self, events: list[Event]) -> None:
        world = self._world
        self.gaze.tick()
        self.company.tick(events)
        for event in events:
            self._tell_of(event)
        if world.tick % OPINION_TICKS == 0:
            for who, line in self.opinions.update().items():
                self.news.add(line, who)

    def draw(self, dt: float, heading: float, labels: dict[str, str]) -> None:
        self.canvas.fit()
        right, top = self.canvas.right, self.canvas.top
        above = self._draw_player(EDGE - right, EDGE - top, labels, dt)
        self._draw_company(EDGE - right, above, labels, dt)
        self._draw_quest(EDGE - right, top - EDGE, heading, labels, dt)
        self._draw_opinions(right - EDGE, top - EDGE, dt)
        self._draw_description(right - EDGE, top - EDGE, labels, dt)
        self._draw_harm(right, top, heading, dt)
        self._draw_words(right, top - EDGE, labels, dt)

    def destroy(self) -> None:
        self.canvas.destroy()

    def _tell_of(self, event: Event) -> None:
        world, quest = self._world, self._world.quest
        match event.kind:
            case "hint" if isinstance(hint := world.kit.level.objects[event.row], Hint):
                self.hints.add(hint.text)
            case "said":
                self.hints.add(event.text)
            case "lost" | "finished" if quest.lost or quest.won:
                self.news.add(quest.last_words or f"You have {'lost' if quest.lost else 'won'}.")
            case "beacon_lit":
                left = len(quest.beacons) - len(quest.lit)
                words = f"The beacon is lit. {left} to go." if left else "The last beacon is lit."
                self.news.add(words, "beacon")
            case "pickup" if isinstance(found := world.kit.level.objects[event.row], Pickup):
                if found.item in FINDS:
                    self.news.add(FINDS[found.item])
                else:
                    self.company.say(SUPPLIES[found.item])
            case "player_hurt":
                self._pain, self._blow_heading = 1, math.nan
                if event.by >= 0:
                    self._blow_heading = self._bearing(world.creatures.position[event.by])

    def _draw_player(self, left: float, bottom: float, labels: dict[str, str], dt: float) -> float:
        """Returns where the room above it starts."""
        player = self._world.player
        self._health.show(max(math.ceil(player.health), 0))
        self._health.place(left, bottom)
        self._pouch.show(player.berries, labels["berry"], labels["stone"])
        self._pouch.place(left + parts.HEALTH_WIDTH + GAP, bottom)
        bottom += TALL_CARD + GAP
        prompts = [(labels["sheathe"], "draw" if player.weapon == "none" else "put away")]
        if player.has_flamethrower and player.weapon != "none":
            prompts.append((labels["switch"], "switch"))
        self._weapon.show(player.weapon, tuple(prompts))
        self._weapon.place(left, bottom)
        if has_flame := player.weapon == "flamethrower":
            self._fuel.show(round(player.fuel * 50) / 50)
            self._fuel.place(left, bottom)
        set_opacity(self._fuel.node, has_flame)
        bottom += CARD + GAP
        if carried := self._world.items.carried:
            self._carried.show(tuple(it.name or it.kind for it in carried), labels["drop"])
            self._carried.place(left, bottom)
        self._carried.fade(bool(carried), dt)
        return bottom + bool(carried) * (CARD + GAP)

    def _draw_company(self, left: float, bottom: float, labels: dict[str, str], dt: float) -> None:
        tally, lines = self.company.tally, self.company.lines
        if tally.total:
            self._company_card.show(tally, labels["call"], labels["send"])
            self._company_card.place(left, bottom)
            bottom += (self._company_card.drawn or 0) + GAP
        self._company_card.fade(tally.total > 0, dt)
        if lines:
            self._lines.show(tuple((line.symbol, name_keys(line.words, labels)) for line in lines))
            self._lines.place(left, bottom)
        self._lines.fade(bool(lines), dt)

    def _draw_description(self, right: float, top: float, labels: dict[str, str], dt: float) -> None:
        if description := self.gaze.description:
            self._description.show(description, labels.get(description.action, ""))
            below_opinions = top - len(self.opinions.nearby) * (parts.OPINION_HEIGHT + GAP)
            self._description.place(right, min(below_opinions, EYE_LEVEL))
        self._description.fade(description is not None, 2 * dt)

    def _draw_quest(self, left: float, top: float, heading: float, labels: dict[str, str], dt: float) -> None:
        quest, feet = self._world.quest, self._world.player.position
        if len(quest.beacons):
            self._beacons.show(len(quest.lit), len(quest.beacons))
            self._beacons.place(left, top)
            top -= TALL_CARD + GAP
        unlit = [self._world.kit.level.objects[index] for index in quest.beacons if index not in quest.lit]
        wanted = [it for it in unlit if it.name and it.name.casefold() in quest.objective.casefold()]
        if nearest := min(wanted or unlit, key=lambda beacon: math.dist(beacon.position, feet), default=None):
            self._next.show(nearest.name or "Next beacon", round(math.dist(nearest.position, feet)))
            self._next.place(left, top)
            self._needle.show(AMBER)
            self._needle.place(left + 24, top - SLIM_CARD / 2)
            self._needle.node.set_r(self._bearing(nearest.position) - heading)
            top -= SLIM_CARD + GAP
        self._next.fade(nearest is not None, dt)
        self._needle.fade(nearest is not None, dt)
        if quest.objective:
            self._objective.show(name_keys(quest.objective, labels))
            self._objective.place(left, top)
        self._objective.fade(bool(quest.objective) and not quest.finished, dt)
        if quest.lighting is not None:
            self._lighting.show(round(quest.progress * 50) / 50, quest.blocked)
        self._lighting.fade(quest.lighting is not None, dt)

    def _draw_opinions(self, right: float, top: float, dt: float) -> None:
        nearby = self.opinions.nearby
        for index, slot in enumerate(self._opinions):
            if index < len(nearby):
                who, attitude, standing, hostile = nearby[index]
                in_the_news = self.news.visible and f"The {who}" in self.news.current
                slot.show(who, attitude, round(standing * 36) / 36, hostile, in_the_news)
                slot.place(right, top - index * (parts.OPINION_HEIGHT + GAP))
            slot.fade(index < len(nearby), dt)

    def _draw_words(self, right: float, top: float, labels: dict[str, str], dt: float) -> None:
        """They go against the sky, since the creatures are on the ground."""
        room = min(2 * (right - EDGE - parts.OPINION_WIDTH - 2 * GAP), WIDEST_HINT)
        self.hints.update(dt)
        self._hint.show(name_keys(self.hints.current, labels), room)
        self._hint.place(0, top)
        self._hint.fade(self.hints.visible, dt)
        self.news.update(dt)
        self._news.show(name_keys(self.news.current, labels), room)
        self._news.place(0, top - max((self._hint.drawn or 0) + GAP, NEWS_DROP))
        self._news.fade(self.news.visible, dt)

    def _draw_harm(self, right: float, top: float, heading: float, dt: float) -> None:
        self._pain = max(self._pain - dt / PAIN_SECONDS, 0)
        self._pain_slot.show(right, top)
        set_opacity(self._pain_slot.node, self._pain)
        self._creeping.show(right, top)
        self._creeping.fade(self._world.player.creeping, dt)
        self._blow.show()
        known = not math.isnan(self._blow_heading)
        set_opacity(self._blow.node, min(2 * self._pain, 1) * known)
        if known:
            self._blow.node.set_r(self._blow_heading - heading)
        if dead := self._world.player.dead:
            self._death.show(right, top, bool(self._world.quest.lit))
        self._death.fade(dead, dt)

    def _bearing(self, point: Iterable[float]) -> float:
        x, _, z = np.array(point) - self._world.player.position
        return heading_of(x, z)
