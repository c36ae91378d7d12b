"""A benchmark network as plain arrays, from a file, and as each library's graph."""

import gzip
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import igraph
import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse


@dataclass(frozen=True, eq=False)
class Network:
    """Distinct links between nodes 0..n-1. An undirected link is listed once."""

    name: str
    num_nodes: int
    links: NDArray[np.int64]  # a row (source, target) for each link
    weights: NDArray[np.float64] | None = None
    directed: bool = False
    first_feature: int | None = None  # bipartite: the nodes from here on are features
    planted: NDArray[np.int64] | None = None  # each node's community, where it is known

    @property
    def num_links(self) -> int:
        return len(self.links)

    @property
    def kind(self) -> str:
        if self.first_feature is not None:
            return "bipartite"
        return "directed" if self.directed else "undirected"

    @property
    def model(self) -> dict[str, Any]:
        """The keywords that multifocal needs beside any of this network's graphs."""
        if self.first_feature is None:
            return {}
        return {"features": range(self.first_feature, self.num_nodes)}

    def graphs(self) -> dict[str, Any]:
        """The network in each form that multifocal takes."""
        return {
            "NetworkX": self.to_networkx(),
            "igraph": self.to_igraph(),
            "matrix": self.to_matrix(),
        }

    def to_igraph(self) -> igraph.Graph:
        graph = igraph.Graph(self.num_nodes, self.links, directed=self.directed)
        if self.weights is not None:
            graph.es["weight"] = self.weights.tolist()
        return graph

    def to_networkx(self) -> Any:
        graph = nx.empty_graph(self.num_nodes, nx.DiGraph if self.directed else nx.Graph)
        sources, targets = self.links.T.tolist()
        if self.weights is None:
            graph.add_edges_from(zip(sources, targets, strict=True))
        else:
            graph.add_weighted_edges_from(zip(sources, targets, self.weights.tolist(), strict=True))
        return graph

    def to_named_networkx(self) -> Any:
        """With a weight on every edge, and a new text at each mention of a node, as from a file."""
        graph = nx.DiGraph() if self.directed else nx.Graph()
        weights = np.ones(self.num_links) if self.weights is None else self.weights
        sources, targets = (map("node {}".format, ends) for ends in self.links.T.tolist())
        graph.add_weighted_edges_from(zip(sources, targets, weights.tolist(), strict=True))
        return graph

    def to_matrix(self) -> sparse.csr_array:
        """The square adjacency matrix, symmetric if the network is undirected."""
        weights = np.ones(self.num_links) if self.weights is None else self.weights
        shape = (self.num_nodes, self.num_nodes)
        matrix = sparse.csr_array((weights, tuple(self.links.T.astype(np.int32))), shape=shape)
        return matrix if self.directed else matrix.maximum(matrix.T)


def read(path: Path) -> Network:
    """Read NAME.txt.gz, in the format that docs/performance.md describes."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        fields = (field.split("=") for field in file.readline().lstrip("#").split())
        header = {key: int(value) for key, value in fields}
        rows = np.loadtxt(file, ndmin=2)
    return Network(
        name=path.name.removesuffix(".txt.gz"),
        num_nodes=header["nodes"],
        links=rows[:, :2].astype(np.int64),
        weights=rows[:, 2].copy() if header["weighted"] else None,
        directed=bool(header["directed"]),
        first_feature=header.get("bipartite_start"),
    )


def read_folder(folder: Path) -> dict[str, Network]:
    """Every network in a folder, by name and in the order of names."""
    return {network.name: network for network in map(read, sorted(folder.glob("*.txt.gz")))}
