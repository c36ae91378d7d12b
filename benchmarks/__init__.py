"""Benchmarks of multifocal. Run ``python -m benchmarks --help`` in a checkout."""

import os

# Infomap and NumPy read these as they load, so they are set before any module imports either.
for _variable in ("OMP", "OPENBLAS", "MKL", "INFOMAP"):
    os.environ[f"{_variable}_NUM_THREADS"] = "1"
