"""Small maps whose every line and area is known."""

import geopandas as gpd
import networkx as nx
from shapely import LineString, box

#: The way from "b" to "a" bends up through these points, and another from "a" to "b" down.
UPPER, LOWER = [(100, 0), (80, 40), (20, 40), (0, 0)], [(0, 0), (50, -30), (100, 0)]


def streets(spell=LineString):
    """A two-way street, a one-way one between the same crossings, and a straight one on to "c"."""
    G = nx.MultiDiGraph()
    G.add_nodes_from((node, {"x": x, "y": 0}) for node, x in zip("bca", (100, 160, 0), strict=True))
    G.add_edge("b", "a", geometry=spell(UPPER), weight=3)
    G.add_edge("a", "b", geometry=spell(UPPER[::-1]), weight=2)
    G.add_edge("a", "b", geometry=spell(LOWER), weight=1)
    G.add_edges_from(["bc", "cb"], weight=1)
    return G


def squares(nodes):
    return gpd.GeoDataFrame(geometry=[box(x, 0, x + 1, 1) for x in nodes], index=list(nodes))
