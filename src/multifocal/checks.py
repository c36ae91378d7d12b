"""Checks of the values that users pass."""

import math
import sys
from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral, Real

import numpy as np


def flag(name: str, value: object) -> bool:
    """Check that an option is True or False."""
    if isinstance(value, Integral | np.bool_) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {value!r}")


def whole_number(name: str, value: object, least: int = 1) -> int:
    """Check that an option is an integer of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value!r}")
    return int(value)


def real_number(name: str, value: object) -> float:
    """Check that an option is a number other than NaN."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if value != value:
        raise ValueError(f"{name} must be a number, not NaN")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def is_instance(value: object, library: str, class_name: str) -> bool:
    """Test for a library's class without importing it: whoever holds one already has."""
    return isinstance(value, getattr(sys.modules.get(library), class_name, ()))


def is_collection(value: object) -> bool:
    """Tell several things from one. igraph's vertex sequences iterate only by index."""
    if isinstance(value, Iterable):
        return not isinstance(value, str | bytes)
    return is_instance(value, "igraph", "VertexSeq")


def is_missing(value: object) -> bool:
    """Recognize None, and the NaN and NA with which tables and igraph's readers leave a gap."""
    if isinstance(value, float | np.floating):
        return bool(value != value)
    return value is None or type(value).__name__ == "NAType"
