"""Who met whom in a primary school, hour by hour."""

import csv
from collections import Counter

import networkx as nx

from multifocal.datasets.sources import fetch


def primary_school() -> nx.MultiGraph:
    """Two days of face-to-face contacts between 232 children and 10 teachers in Lyon.

    Search it with ``layer="hour"``.

    Returns
    -------
    networkx.MultiGraph
        Nodes are the source's numbers, with a ``class`` such as ``"3B"`` or ``"Teachers"``. Two
        people have an edge for each ``hour`` in which they met, such as ``"Day 1, 09:00"``. Its
        ``weight`` counts their contacts of 20 seconds.

    Examples
    --------
    >>> import multifocal as mf
    >>> len(mf.datasets.primary_school())  # doctest: +SKIP
    242
    """
    (contacts,) = fetch("primary_school")
    classes: dict[int, str] = {}
    meetings: Counter[tuple[int, int, int]] = Counter()
    with contacts.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            u, v = int(row["id1"]), int(row["id2"])
            classes[u], classes[v] = row["c1"], row["c2"]
            meetings[int(row["Time"]) // 3600, min(u, v), max(u, v)] += 1

    G = nx.MultiGraph(
        name="Contacts in a primary school",
        citation="Stehlé et al. (2011), High-resolution measurements of face-to-face contact "
        "patterns in a primary school, PLoS ONE 6, e23176; the SocioPatterns collaboration.",
    )
    G.add_nodes_from((person, {"class": classes[person]}) for person in sorted(classes))
    for (hours, u, v), count in meetings.items():
        day, hour = divmod(hours, 24)
        G.add_edge(u, v, hour=f"Day {day + 1}, {hour:02}:00", weight=count)
    return G
