"""From facts to emotions, an activity, its goal and its states."""
