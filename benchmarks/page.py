"""Write a suite's summary into docs/performance.md, and its details into the CSV beside it."""

import csv
import fcntl
import os
import platform
import re
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

import cpuinfo  # type: ignore[import-untyped]

import multifocal as mf
from benchmarks.harness import Detail, Report, Settings

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "performance.md"
COLUMNS = ("suite", "table", "subject", "setting", "measure", "value", "unit")
_QUANTITY = re.compile(r"\+?(−?\d[\d,]*(?:\.\d+)?) ?(s|ms|µs|×|%|)")


def write_report(suite: str, report: Report, settings: Settings, page: Path = PAGE) -> None:
    """Replace the suite's section of the page and its rows of the CSV, and leave the rest.

    The page is locked while both are written, so suites may run side by side.
    """
    begin, end = f"<!-- begin {suite} -->", f"<!-- end {suite} -->"
    summary = report.summary.strip()
    gap = "\n\n" if summary.rpartition("\n")[2].startswith(("|", "-")) else " "
    section = f"{begin}\n{summary}{gap}{_provenance(suite, settings)}\n{end}"
    with page.open("r+", encoding="utf-8") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        before, _, rest = file.read().partition(begin)
        _, found, after = rest.partition(end)
        if not found:
            raise ValueError(f"{page} needs the lines {begin} and {end}")
        _write_details(suite, report.details, page.with_suffix(".csv"))
        file.seek(0)
        file.write(before + section + after)
        file.truncate()


def _write_details(suite: str, details: Sequence[Detail], path: Path) -> None:
    rows = [[suite, *figure] for detail in details for figure in _figures(detail)]
    if path.exists():
        with path.open(newline="", encoding="utf-8") as file:
            rows += [row for row in list(csv.reader(file))[1:] if row[0] != suite]
    rows.sort(key=lambda row: row[0])  # so that a rerun leaves a suite's rows where they were
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([COLUMNS, *rows])


def _figures(detail: Detail) -> Iterator[tuple[str, ...]]:
    """A row for each filled cell, with its number apart from its unit."""
    for row in detail.rows:
        cells = [str(cell).replace("`", "") for cell in row]
        setting = "; ".join(cells[1 : detail.keys])
        for measure, cell in list(zip(detail.header, cells, strict=True))[detail.keys :]:
            value, unit = cell, ""
            if quantity := _QUANTITY.fullmatch(cell):
                value, unit = quantity[1].replace(",", "").replace("−", "-"), quantity[2]
            if value:
                yield detail.name, cells[0], setting, measure, value, unit


def _provenance(suite: str, settings: Settings) -> str:
    command = f"python -m benchmarks {suite}"
    if settings.networks:
        command += f" --networks {settings.networks.name}"
    if settings.seeds != Settings.seeds:
        command += f" --seeds {settings.seeds}"
    if settings.reuse:
        command += " --reuse"
    if settings.huge and suite == "scaling":
        command += " --huge"
    processor = cpuinfo.get_cpu_info().get("brand_raw", platform.machine())
    libraries = ", ".join(
        f"{name} {version(name)}" for name in ("Infomap", "igraph", "NetworkX", "NumPy")
    )
    return (
        f"Measured by `{command}` on {processor} ({os.cpu_count()} cores), {platform.system()}, "
        f"Python {platform.python_version()}, with multifocal {mf.__version__} "
        f"({'compiled' if mf.COMPILED else '**uncompiled**'}), {libraries}."
    )
