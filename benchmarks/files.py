"""Reading network files, against NetworkX's reader for the same format."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import networkx as nx
import numpy as np

import multifocal as mf
from benchmarks.harness import Report, Settings, duration, factor, log, table, timed

LINKS_PER_NODE = 5
COMMUNITY_SIZE = 100
MIXING = 0.2


class Format(NamedTuple):
    name: str
    #: A link's line, from its source, its target and its weight.
    line: str
    networkx_reader: Callable[[Path], nx.Graph]
    is_pajek: bool = False


FORMATS = (
    Format(
        "link list, ids and weights",
        "{} {} {}.5\n",
        partial(nx.read_weighted_edgelist, nodetype=int),
    ),
    Format(
        "CSV, names and weights",
        "n{},n{},{}.5\n",
        partial(nx.read_weighted_edgelist, delimiter=","),
    ),
    Format("Pajek, names and weights", "{} {} {}.5\n", nx.read_pajek, is_pajek=True),
)


def lines_of(kind: Format, num_links: int) -> Iterator[str]:
    """A network with planted communities, its links in order of their source."""
    rng = np.random.default_rng(0)
    num_nodes = num_links // LINKS_PER_NODE
    source = np.arange(num_nodes).repeat(LINKS_PER_NODE)
    inside = source - source % COMMUNITY_SIZE + rng.integers(COMMUNITY_SIZE, size=num_links)
    target = np.where(
        rng.random(num_links) < MIXING, rng.integers(num_nodes, size=num_links), inside
    )
    weight = rng.integers(1, 100, num_links)
    if kind.is_pajek:
        yield f"*Vertices {num_nodes}\n"
        yield from (f'{node} "n{node}"\n' for node in range(1, num_nodes + 1))
        yield "*Edges\n"
    yield from map(kind.line.format, (source + 1).tolist(), (target + 1).tolist(), weight.tolist())


def seconds_to_read(reader: Callable[[Path], nx.Graph], path: Path, repeats: int) -> float:
    """The mean time of a few readings."""
    times = []
    for _ in range(repeats):
        seconds, G = timed(partial(reader, path))
        times.append(seconds)
        # A graph refers to itself, and would otherwise wait for the garbage collector.
        G.clear()
    return sum(times) / repeats


def run(settings: Settings) -> Report:
    size = 50_000 if settings.quick else 1_000_000
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network.txt")

        def write(kind: Format, num_links: int) -> None:
            with path.open("w") as file:
                file.writelines(lines_of(kind, num_links))

        for kind in FORMATS:
            log(f"files: {kind.name}")
            write(kind, size)
            ours = seconds_to_read(mf.read_network, path, 2)
            theirs = seconds_to_read(kind.networkx_reader, path, 1 if kind.is_pajek else 2)
            write(kind, 10 * size)
            larger = seconds_to_read(mf.read_network, path, 1)
            times = duration(theirs), duration(ours), factor(theirs / ours)
            rows.append((kind.name, *times, duration(larger), factor(larger / ours)))
    header = ("format", "NetworkX", "multifocal", "faster", f"{10 * size:,} links", "growth")
    introduction = (
        f"From a file of {size:,} links, {LINKS_PER_NODE} for each node, to a NetworkX graph. "
        f"The links are in order of their source, and {MIXING:.0%} of them go to a random node."
    )
    return Report(f"{introduction}\n\n{table(header, rows)}")
