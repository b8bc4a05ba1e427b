import pytest

from brodilka.view.resolution import Resolution


def settled(resolution, fixed, by_pixels):
    """The scales of the last frames, of which every tenth is a hitch."""
    scales = []
    for frame in range(200):
        resolution.judge(0.2 if frame % 10 == 0 else fixed + by_pixels * resolution.scale**2)
        scales.append(resolution.scale)
    return set(scales[100:])


@pytest.mark.parametrize(("by_pixels", "scale"), [(0.02, 1), (0.05, 0.7), (0.08, 0.6), (1, 0.5)])
def test_it_settles_on_the_sharpest_picture_that_keeps_pace_and_comes_back(by_pixels, scale):
    resolution = Resolution()
    assert settled(resolution, 0.012, by_pixels) == {scale}
    assert settled(resolution, 0.012, 0.01) == {1}
