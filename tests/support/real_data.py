"""The mark for tests that read other people's data, which tests never download."""

import os
from pathlib import Path

import pytest


def _needs(subfolder, what):
    folder = os.environ.get("MULTIFOCAL_DATA")
    is_there = folder and (Path(folder).expanduser() / subfolder).is_dir()
    return pytest.mark.skipif(not is_there, reason=f"MULTIFOCAL_DATA names no folder with {what}")


needs_real_data = _needs("", "the paper's networks")
needs_school = _needs("primary_school", "the school's contacts")
