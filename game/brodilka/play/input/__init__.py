"""Keyboard, mouse and gamepad, and the commands that they give."""
