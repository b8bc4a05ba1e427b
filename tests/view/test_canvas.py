from panda3d.core import NodePath

from brodilka.view.ui.canvas import text


def test_an_empty_text_has_no_size():
    assert text(NodePath("page"), "", 0, 0, 20, wrap=100) == (0, 0)
