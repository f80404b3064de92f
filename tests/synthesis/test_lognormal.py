import numpy as np
import pytest
from scipy.integrate import cumulative_trapezoid
from scipy.stats import lognorm

from generator.synthesis.lognormal import CONTACT_SIGMAS, RESPONSE_DELAY_RATIO, SIGMA, create_plan


@pytest.mark.parametrize("degrees", [0, 90, -170])
def test_compute_positions_runs_from_start_to_target(degrees):
    ends = create_plan((1, 2), (31, 42, degrees, 100)).compute_positions(np.array([-1e4, 1e4]))
    assert ends == pytest.approx([1 + 2j, 31 + 42j])


def test_compute_positions_integrates_the_sigma_lognormal_velocity():
    # A half circle of radius 10 that starts downwards, then an upward line of 30.
    plan = create_plan((0, 0), (20, 0, 180, 100), (20, 30, 0, 60))
    times = np.linspace(-200, 900, 20_001)
    first = lognorm(SIGMA, loc=50 - RESPONSE_DELAY_RATIO * 100, scale=RESPONSE_DELAY_RATIO * 100)
    second = lognorm(SIGMA, loc=130 - RESPONSE_DELAY_RATIO * 60, scale=RESPONSE_DELAY_RATIO * 60)
    heading = np.pi * (first.cdf(times) - 0.5)
    velocity = 10 * np.pi * first.pdf(times) * np.exp(1j * heading) + 30j * second.pdf(times)
    pen_down_time = 50 + RESPONSE_DELAY_RATIO * 100 * np.expm1(-CONTACT_SIGMAS * SIGMA)

    expected = cumulative_trapezoid(velocity, times, initial=0)
    assert np.abs(plan.compute_positions(times - pen_down_time) - expected).max() < 1e-4
