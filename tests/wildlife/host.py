"""A stock Ursina window with nothing in it, for a test to build a game in."""

from ursina import Ursina, camera

app = Ursina(size=(480, 320), borderless=False)
camera.position, camera.rotation_x = (0, 6, -10), 30
app.run()
