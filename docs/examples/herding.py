"""Drive the goats into the pen. WASD runs the dog, Space barks, and B drops a bale in their way."""

from ursina import Entity, Text, Ursina, Vec3, camera, color, held_keys, time, window
from ursina.shaders import basic_lighting_shader

from brodilka import Wildlife

app = Ursina(title="Herding", borderless=False)
window.color = color.hex("#4d7a3a")
camera.position, camera.rotation_x, camera.fov = (0, 30, -25), 52, 52


def block(position, scale, tint, **options):
    return Entity(
        model="cube",
        position=position,
        scale=scale,
        color=color.hex(tint),
        shader=basic_lighting_shader,
        **options,
    )


meadow = Entity(model="plane", scale=(32, 1, 22), color=color.hex("#8fbf5a"))
pen = Entity(model="plane", position=(11.5, 0.01, 6.5), scale=(9, 1, 9), color=color.hex("#d9c27a"))
lines = [(0, 11, 32, 0), (0, -11, 32, 0), (16, 0, 0, 22), (-16, 0, 0, 22), (11.5, 2, 9, 0), (7, 3, 0, 2)]
fences = [block((x, 0.75, z), (wide + 0.3, 1.5, long + 0.3), "#b98a55") for x, z, wide, long in lines]

dog = Entity(position=(12, 0, -7))
block((0, 0.5, 0), (0.45, 0.45, 1), "#55555f", parent=dog)
block((0, 0.8, 0.6), (0.4, 0.4, 0.5), "#ffffff", parent=dog)
block((0, 0.8, -0.6), (0.12, 0.12, 0.5), "#ffffff", parent=dog, rotation_x=35)
board = Text(origin=(0, 0), y=0.475, scale=1.4)

wildlife = Wildlife(solids=[meadow, *fences], player=dog)
wildlife.player.armed = True  # it shows its teeth
goats = wildlife.spawn("goat", (-6, 0, -2), count=12, radius=3, cowardice=0.9, max_jump=0.5, run_speed=4)


def penned():
    return sum(x > 7 and z > 2 for x, _, z in (goat.position for goat in goats))


def input(key):
    if key == "space":
        wildlife.player.attack(loudness=15)
    if key == "b":
        wildlife.add_solid(block(dog.position - dog.forward * 1.5 + (0, 0.6, 0), 1.2, "#f2d675"))


def update():
    way = Vec3(held_keys["d"] - held_keys["a"], 0, held_keys["w"] - held_keys["s"]).normalized()
    if way.length():
        dog.look_at(dog.position + way)
        dog.position += way * 7 * time.dt
        dog.x, dog.z = min(max(dog.x, -15), 15), min(max(dog.z, -10), 10)
    words = "All home!" if penned() == len(goats) else f"{penned()} of {len(goats)} in the pen"
    if board.text != words:
        board.text = words


app.run()
