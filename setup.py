"""Compiles the core with mypyc. All else about the package is in pyproject.toml."""

import sys
from pathlib import Path

from setuptools import setup

GCC_FLAGS = [
    "-ffp-contract=off",  # fused multiply-adds would round differently from the uncompiled source
    "-fvisibility=hidden",  # lets small functions be inlined
    "-fno-math-errno",
    "-g0",  # a third off the time to build
    "-Wno-error",
]


def compiled_core():
    from mypyc.build import mypycify

    # Modules with loops over links use mypyc's native integers. The others only call NumPy.
    modules = sorted(Path("src/multifocal").rglob("*.py"))
    native = [path.as_posix() for path in modules if "mypy_extensions" in path.read_text("utf-8")]
    extensions = mypycify(
        ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", *native],
        group_name="multifocal.core.native",
    )
    if sys.platform != "win32":
        for extension in extensions:
            extension.extra_compile_args += GCC_FLAGS
    return extensions


# An editable install stays pure: compiled files in src/ would hide later edits. Nor do the sdist
# and pip's questions about metadata need mypyc, which would otherwise run for each of them.
COMPILING = {"bdist_wheel", "build", "build_ext"}
setup(ext_modules=compiled_core() if COMPILING.intersection(sys.argv) else [])
