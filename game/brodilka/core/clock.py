"""The simulation's fixed rate."""

TICKS_PER_SECOND = 35
TICK = 1 / TICKS_PER_SECOND  # seconds
THINK_EVERY = 7  # ticks between one creature's thoughts
THINK = THINK_EVERY * TICK  # seconds
