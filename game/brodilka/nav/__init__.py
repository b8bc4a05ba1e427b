"""The walk map: where a body can stand, and how it gets from one place to another."""
