"""Which scale to pick, and how far to trust the answer. Each function has its own module."""

from multifocal.analysis import storage as storage  # importing it makes analyses picklable
from multifocal.analysis.limits.window import Limits
from multifocal.analysis.null_test.result import NullTest
from multifocal.analysis.significance.result import Significance
from multifocal.analysis.sweep.result import Sweep
from multifocal.analysis.track.result import Track

__all__ = ["Limits", "NullTest", "Significance", "Sweep", "Track"]
