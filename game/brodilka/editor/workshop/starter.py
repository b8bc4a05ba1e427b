"""What a new species starts as: a round thing on four legs, which grazes and strolls."""

SPECIES = """\
version = 1
model = "wolf"
radius = 0.3
height = 0.6
appetite = 0.003
herding = 0.4

[traits]
view_angle = 240
hearing = 1

# An activity scores its priority times its strongest reason. The first is the one it starts in.
[activities.graze]
hold = 0

[activities.wander]
priority = 1.5
goal = "roam"
hold = 0
when.restless = [{ of = "restless" }, { of = { on_food = 1, empty = 1 }, from = 1.2, to = 1.02 }]

[activities.forage]
priority = 2
goal = "food"
chain = "wander"
when.hungry = [{ of = "food" }, { of = "empty", from = 0.2, to = 0.5 }, { of = "on_food", from = 1, to = 0 }]

# Each activity plays a chain of rows. Pain and death interrupt it. 35 ticks make a second.
[states]
graze = [{ pose = "graze", ticks = 24 }, { pose = "graze", ticks = 12, action = "eat" }]
wander = [{ pose = "walk", ticks = -1 }]
pain = [{ pose = "pain", ticks = 7, action = "cry" }]
death = [{ pose = "fall", ticks = 16, action = "cry" }, { pose = "dead", ticks = -1, action = "fall" }]
"""

MODEL = """\
version = 1
color = "#d9a066"
gait = { build = "four_legs", stride = 0.5, lift = 0.07, bob = 0.025 }
joints = { head = [0, 0.4, 0.2] }
shapes = [
  { at = [0, 0.36, -0.03], size = [0.42, 0.38, 0.6] },
  { role = "tail", at = [0, 0.44, -0.35], size = [0.13, 0.13, 0.13], color = "#fff3dc" },
  # Head
  { role = "head", at = [0, 0.5, 0.3], size = [0.28, 0.26, 0.3] },
  { role = "head", at = [0, 0.48, 0.45], size = [0.07, 0.05, 0.04], color = "#2b2233", fine = true },
  { role = "eye", at = [0.085, 0.54, 0.4], size = [0.06, 0.07, 0.06], color = "#2b2233", gloss = 1, mirror = true },
  { role = "antenna", at = [0.11, 0.68, 0.26], size = [0.09, 0.2, 0.04], rotation = [0, 0, 20], mirror = true },
  # Legs
  { form = "cylinder", role = "leg", at = [0.09, 0.16, 0.11], size = [0.08, 0.32, 0.08], taper = 1.5, mirror = true },
  { form = "cylinder", role = "leg", at = [0.09, 0.16, -0.16], size = [0.08, 0.32, 0.08], taper = 1.5, step = 0.5, mirror = true },
]
"""  # noqa: E501
