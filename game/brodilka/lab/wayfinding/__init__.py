"""Gets the player from place to place: for scripted players, and to tell whether a level can be finished."""
