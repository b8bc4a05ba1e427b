"""Hold the yard against waves of zombies. Click to shoot, E works the gate, and F3 shows what they think."""

from ursina import DirectionalLight, Entity, Sky, Text, Ursina, Vec3, application, camera, color
from ursina.prefabs.first_person_controller import FirstPersonController
from ursina.shaders import lit_with_shadows_shader

from brodilka import Wildlife

app = Ursina(title="The yard", borderless=False)
level = Entity()


def block(position, scale, tint, parent=level, texture="brick"):
    looks = {"color": color.hex(tint), "texture": texture, "shader": lit_with_shadows_shader}
    repeats = max(scale[0], scale[2]) / 2, (scale[2] if texture == "grass" else scale[1]) / 2
    return Entity(
        parent=parent,
        model="cube",
        collider="box",
        position=position,
        scale=scale,
        texture_scale=repeats,
        **looks,
    )


block((0, -0.5, 0), (60, 1, 60), "#ffffff", texture="grass")
for side in -1, 1:
    block((side * 7, 1.25, 8), (10, 2.5, 0.6), "#e8d5b0")
    block((side * 2.3, 2.6, 8), (0.7, 5.2, 0.9), "#cdb890")
    block((side * 12, 1.25, 1), (0.6, 2.5, 14), "#e8d5b0")
    block((side * 6, 0.6, 2), (1.2, 1.2, 1.2), "#c98f55", texture="white_cube")
gate = block((0, 1.25, 8), (4, 2.5, 0.2), "#8a5a33", texture="white_cube")
DirectionalLight().look_at(Vec3(0.6, -1, 0.5))
Sky()

player = FirstPersonController(z=-4, health=100, kills=0, wave=0)
gun = Entity(
    parent=camera, model="cube", position=(0.3, -0.25, 0.6), scale=(0.08, 0.1, 0.5), color=color.gray
)
board = Text(origin=(0, 0), y=0.45, scale=1.4)

wildlife = Wildlife(solids=[level], player=player, doors=[gate])
wildlife.player.armed = True
wildlife.spawn("goat", (-3, 0, 3), count=6, radius=3)
zombies = []


@wildlife.on("bitten")
def bitten(event):
    event.player.health = max(event.player.health - event.amount, 0)
    application.paused = event.player.health == 0


@wildlife.on("killed")
def killed(event):
    player.kills += event.player is player and event.creature.species == "zombie"


def input(key):
    if key == "left mouse down":
        gun.blink(color.orange)
        wildlife.player.attack(loudness=40)
        if hit := wildlife.raycast(camera.world_position, camera.forward):
            wildlife.hurt(hit.creature, 30)
    if key == "e":
        gate.animate_y(3.75 if gate.y < 2 else 1.25, duration=0.5)


def update():
    if not any(zombie.alive for zombie in zombies):
        player.wave += 1
        zombies[:] = wildlife.spawn("zombie", (0, 0, 22), count=3 * player.wave, radius=5)
    words = f"Wave {player.wave}    Kills {player.kills}    Health {player.health:.0f}"
    if board.text != words:
        board.text = words


app.run()
