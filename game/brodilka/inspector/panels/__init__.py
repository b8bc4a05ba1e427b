"""The inspector's panels: the tabs of one creature, the timeline, and a comparison."""
