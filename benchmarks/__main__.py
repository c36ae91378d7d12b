"""Run benchmark suites, and write their figures into docs/performance.md and .csv."""

import argparse
import importlib
import time
from dataclasses import fields
from pathlib import Path

from benchmarks import page
from benchmarks.harness import Settings, table

# Each is a module with `run(settings) -> Report`, and has a marked section in the page.
SUITES = (
    "search",
    "calls",
    "budget",
    "rivals",
    "quality",
    "models",
    "scaling",
    "interface",
    "analysis",
    "viewer",
    "files",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)"
    )
    parser.add_argument(
        "--networks",
        type=Path,
        metavar="DIR",
        help="a folder of NAME.txt.gz files (default: generated networks)",
    )
    parser.add_argument(
        "--seeds", type=int, default=Settings.seeds, help="seeds per figure (default: %(default)s)"
    )
    parser.add_argument("--quick", action="store_true", help="small sizes; print, but don't write")
    parser.add_argument(
        "--reuse", action="store_true", help="keep Infomap's times from the last run"
    )
    parser.add_argument(
        "--huge", action="store_true", help="add 100 million links to scaling, in some 16 GB"
    )
    parser.add_argument(
        "--fill-cache",
        action="store_true",
        help="only compute the seeds of Infomap that aren't timed; the machine may be busy",
    )
    arguments = parser.parse_args()
    if unknown := [suite for suite in arguments.suites if suite not in SUITES]:
        parser.error(f"no suite is called {unknown[0]!r}; choose from {', '.join(SUITES)}")
    if arguments.networks and not any(arguments.networks.glob("*.txt.gz")):
        parser.error(f"{arguments.networks} holds no NAME.txt.gz file")
    if arguments.seeds < 1:
        parser.error("--seeds must be at least 1")

    settings = Settings(
        **{field.name: getattr(arguments, field.name) for field in fields(Settings)}
    )
    if arguments.fill_cache:
        for suite in {"search", "budget"}.intersection(arguments.suites or SUITES):
            importlib.import_module(f"benchmarks.{suite}").fill_cache(settings)
        return
    for suite in arguments.suites or SUITES:
        start = time.perf_counter()
        report = importlib.import_module(f"benchmarks.{suite}").run(settings)
        print(f"## {suite} ({time.perf_counter() - start:.0f} s)\n\n{report.summary}\n", flush=True)
        if settings.for_the_record:
            page.write_report(suite, report, settings)
        else:
            for detail in report.details:
                print(f"### {detail.name}\n\n{table(detail.header, detail.rows, detail.keys)}\n")


if __name__ == "__main__":
    main()
