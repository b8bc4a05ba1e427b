"""Blows, missiles and fire."""
