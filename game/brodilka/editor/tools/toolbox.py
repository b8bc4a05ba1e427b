"""The editor's tools, and which of them is in hand."""

from typing import get_args

import numpy as np

from brodilka.content.level.objects import Level, LevelObject, Opening
from brodilka.editor.gizmo import Mode
from brodilka.editor.lines import Line
from brodilka.editor.tools.brushes import LARGEST_RADIUS, SMALLEST_RADIUS, ScatterTool, TerrainTool
from brodilka.editor.tools.building import CutTool, PrefabTool
from brodilka.editor.tools.drawing import LineTool
from brodilka.editor.tools.linking import RuleTool
from brodilka.editor.tools.markers import Markers
from brodilka.editor.tools.placing import PlaceTool
from brodilka.editor.tools.selecting import SelectTool
from brodilka.editor.tools.tool import Tool
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import GRID_STEPS, Workbench

BRUSH_STEP = 1.25


class Toolbox:
    def __init__(self, bench: Workbench, view: Viewpoint, markers: Markers) -> None:
        self._bench, self._view, self._markers = bench, view, markers
        self.tools: list[Tool] = [SelectTool(bench, view, markers, mode) for mode in get_args(Mode)]
        self.rules = RuleTool(bench, view, markers)
        self.tools += [TerrainTool(bench, view), ScatterTool(bench, view), self.rules]
        self.current = self.tools[0]

    def take(self, tool: Tool) -> None:
        self.current, self.rules.blank = tool, None

    def reset(self) -> None:
        self.take(self.tools[0])

    def show_rule(self, index: int) -> None:
        self.take(self.rules)
        self.rules.choose(index)

    def start_placing(self, template: LevelObject | Opening | Level) -> None:
        """A level is a prefab."""
        bench, view, self.rules.blank = self._bench, self._view, None
        if isinstance(template, Opening):
            self.current = CutTool(bench, view, template)
        elif isinstance(template, Level):
            self.current = PrefabTool(bench, view, template)
        elif isinstance(template, Line):
            self.current = LineTool(bench, view, template)
        else:
            self.current = PlaceTool(bench, view, self._markers, template)

    def resize(self, way: int) -> None:
        if isinstance(self.current, TerrainTool | ScatterTool):
            brush = self.current.brush
            brush.radius = round(
                float(np.clip(brush.radius * BRUSH_STEP**way, SMALLEST_RADIUS, LARGEST_RADIUS)), 2
            )
        else:
            snap = self._bench.snap
            snap.grid = GRID_STEPS[int(np.clip(GRID_STEPS.index(snap.grid) + way, 0, len(GRID_STEPS) - 1))]
