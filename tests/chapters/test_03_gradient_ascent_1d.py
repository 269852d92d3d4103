import numpy as np
import pytest

from lessons_lib import ascend
from lessons_lib.explorers.gradient_ascent_1d import one_peak


@pytest.mark.parametrize("alpha", [0.01, 0.5, 0.9, 1.1])
def test_the_taught_climb_equals_the_librarys(run_chapter, alpha):
    names = run_chapter("03").names
    taught = names["climb"](names["slope"], -1.0, alpha, 30)
    np.testing.assert_array_equal(taught, ascend(names["slope"], -1.0, alpha, 30).points)


def test_the_classic_run(run_chapter):
    names = run_chapter("03").names
    assert names["stop_on_tiny_step"](names["slope"], 0.0, 0.01) == (754, 1.999999515279857)


def test_presets_do_what_their_names_say(run_chapter):
    one, two, _ = run_chapter("03").explorers
    for explorer, preset, verdict in [
        (one, "exact", "Converged"),
        (one, "cycle", "Stopped"),
        (one, "diverges", "Diverged"),
        (two, "stuck in the valley", "Stuck"),
    ]:
        assert explorer.frame(**explorer.presets[preset]).lines[1].startswith(verdict)


def test_a_sign_error_is_seen_walking_downhill(run_chapter):
    climb = run_chapter("03").names["climb"]
    explorer = one_peak(lambda slope, start, alpha, steps: climb(slope, start, -alpha, steps))
    assert "x = −1.6000" in explorer.frame(iterations=1).lines[0]
