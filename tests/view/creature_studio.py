"""Runs a test in a process that has a window, since a process can open only one and never close it."""

import functools
import importlib
import inspect
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from panda3d.core import ShaderAttrib

from brodilka.view.engine import open_window, running_app

SIZE = (400, 300)


def in_studio(test):
    """The test's first argument is a node to draw under. Any others must come from `parametrize`."""

    @pytest.mark.usefixtures("display")
    @functools.wraps(test)
    def elsewhere(**arguments):
        _studio().submit(_run, test.__module__, test.__name__, arguments).result()

    signature = inspect.signature(test)
    elsewhere.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
    return elsewhere


def look(position, rotation=(0, 0, 0), fov=60):
    from ursina import camera

    camera.position, camera.rotation, camera.fov = position, rotation, fov


def photograph():
    """(height, width, 3), top row first, on black."""
    app = running_app()
    app.graphics_engine.render_frame()
    app.graphics_engine.render_frame()
    pixels = np.frombuffer(app.win.get_screenshot().get_ram_image_as("RGB"), np.uint8)
    return pixels.reshape(SIZE[1], SIZE[0], 3)[::-1].astype(int)


def drawn(root):
    """The draw calls and triangles under a node."""
    nodes = [node for node in root.find_all_matches("**/+GeomNode") if not node.is_hidden()]
    copies = [max(node.get_attrib(ShaderAttrib).get_instance_count(), 1) for node in nodes]
    faces = [node.node().get_geom(0).get_primitive(0).get_num_faces() for node in nodes]
    return len(nodes), int(np.dot(copies, faces))


@functools.cache
def _studio():
    return ProcessPoolExecutor(1, get_context("spawn"), _open)


def _open():
    os.environ["ALSOFT_DRIVERS"] = "null"  # a sound device that plays to nobody
    open_window("Studio", SIZE, offscreen=True, sound=True).win.set_clear_color((0, 0, 0, 1))


def _run(module, name, arguments):
    app = running_app()
    stage = app.render.attach_new_node("studio")
    try:
        getattr(importlib.import_module(module), name).__wrapped__(stage, **arguments)
    finally:
        stage.remove_node()
