"""Settings for all the tests."""

import os

from hypothesis import HealthCheck, settings

import multifocal as mf

os.environ["MPLBACKEND"] = "agg"

# The same examples on every run, however busy the machine is.
settings.register_profile(
    "steady", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")


def pytest_report_header():
    return f"multifocal's core: {'compiled' if mf.COMPILED else 'not compiled'}"
