"""Which scale to pick, and how far to trust the answer."""

from multifocal.analysis.information import similarity
from multifocal.analysis.stability import Significance, significance
from multifocal.analysis.sweeps import Sweep, sweep
from multifocal.analysis.window import Limits, limits

__all__ = ["Limits", "Significance", "Sweep", "limits", "significance", "similarity", "sweep"]
