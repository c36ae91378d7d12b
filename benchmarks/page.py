"""Write a suite's tables between its two markers in docs/performance.md."""

import os
import platform
from importlib.metadata import version
from pathlib import Path

import cpuinfo

import multifocal as mf
from benchmarks.harness import Settings

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "performance.md"


def write_section(suite: str, tables: str, settings: Settings, page: Path = PAGE) -> None:
    """Replace the suite's section, and leave the rest of the page as it is."""
    begin, end = f"<!-- begin {suite} -->", f"<!-- end {suite} -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(begin)
    _, found, after = rest.partition(end)
    if not found:
        raise ValueError(f"{page} needs the lines {begin} and {end}")
    section = f"{begin}\n\n{tables.strip()}\n\n{_provenance(suite, settings)}\n\n{end}"
    page.write_text(before + section + after, encoding="utf-8")


def _provenance(suite: str, settings: Settings) -> str:
    command = f"python -m benchmarks {suite}"
    if settings.networks:
        command += f" --networks {settings.networks.name}"
    if settings.seeds != Settings.seeds:
        command += f" --seeds {settings.seeds}"
    processor = cpuinfo.get_cpu_info().get("brand_raw", platform.machine())
    libraries = ", ".join(
        f"{name} {version(name)}" for name in ("Infomap", "igraph", "NetworkX", "NumPy")
    )
    return (
        f"Measured by `{command}` on {processor} ({os.cpu_count()} cores), {platform.system()}, "
        f"Python {platform.python_version()}, with the "
        f"{'compiled' if mf.COMPILED else '**uncompiled**'} core, {libraries}."
    )
