"""Write a suite's tables between its two markers in docs/performance.md."""

import fcntl
import os
import platform
from importlib.metadata import version
from pathlib import Path

import cpuinfo  # type: ignore[import-untyped]

import multifocal as mf
from benchmarks.harness import Settings

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "performance.md"


def write_section(suite: str, tables: str, settings: Settings, page: Path = PAGE) -> None:
    """Replace the suite's section, and leave the rest of the page as it is.

    The page is locked meanwhile, so suites may run side by side.
    """
    begin, end = f"<!-- begin {suite} -->", f"<!-- end {suite} -->"
    section = f"{begin}\n\n{tables.strip()}\n\n{_provenance(suite, settings)}\n\n{end}"
    with page.open("r+", encoding="utf-8") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        before, _, rest = file.read().partition(begin)
        _, found, after = rest.partition(end)
        if not found:
            raise ValueError(f"{page} needs the lines {begin} and {end}")
        file.seek(0)
        file.write(before + section + after)
        file.truncate()


def _provenance(suite: str, settings: Settings) -> str:
    command = f"python -m benchmarks {suite}"
    if settings.networks:
        command += f" --networks {settings.networks.name}"
    if settings.seeds != Settings.seeds:
        command += f" --seeds {settings.seeds}"
    if settings.reuse:
        command += " --reuse"
    processor = cpuinfo.get_cpu_info().get("brand_raw", platform.machine())
    libraries = ", ".join(
        f"{name} {version(name)}" for name in ("Infomap", "igraph", "NetworkX", "NumPy")
    )
    return (
        f"Measured by `{command}` on {processor} ({os.cpu_count()} cores), {platform.system()}, "
        f"Python {platform.python_version()}, with the "
        f"{'compiled' if mf.COMPILED else '**uncompiled**'} core, {libraries}."
    )
