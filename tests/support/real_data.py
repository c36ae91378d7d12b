"""The mark for tests that read other people's data, which tests never download."""

import os
from pathlib import Path

import pytest

_folder = os.environ.get("MULTIFOCAL_DATA")

needs_real_data = pytest.mark.skipif(
    not (_folder and Path(_folder).expanduser().is_dir()),
    reason="MULTIFOCAL_DATA names no folder with the paper's networks",
)
