"""Kept here, and not in the metadata, since a clone runs without being installed."""

VERSION = "0.3.1"
