"""Store one of everything that can be pickled, beside what it says of itself.

Run this once for each new format version, as ``python make.py``. Never write an earlier one again.
"""

import json
import pickle
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

import multifocal as mf
from multifocal import storage


def samples():
    links = [("f", "e", 3), ("e", "d", 2), ("d", "f", 4), ("d", "c", 1)]
    links += [("c", "a", 2), ("a", "b", 3), ("b", "c", 5), ("a", "a", 1)]
    G, D = nx.Graph(), nx.MultiDiGraph()
    G.add_weighted_edges_from(links)
    D.add_weighted_edges_from([*links, ("c", "d", 1), ("f", "e", 2)], weight="trips")
    for number, node in enumerate(G):
        G.nodes[node].update(x=number, y=number % 2, label=node.upper())
    ring = nx.relabel_nodes(nx.ring_of_cliques(24, 3), lambda node: 71 - node)
    named = igraph.Graph.TupleList(links, weights=True)
    table = pd.DataFrame([[1, 2, 0], [1, 1, 0], [0, 0, 3]], list("zyx"), list("rqp"))
    return {
        "networkx": G.community_vmt(),
        "constant": G.community_vmt(variable=False, weight=lambda u, v, _: ord(u) + ord(v)),
        "directed": D.community_vmt(weight="trips", damping=0.5),
        "teleporting": D.community_vmt(teleportation_probability=0.3, markov_time=0.8),
        "tree": ring.community_vmt(hierarchical=True, level=1),
        "igraph": named.community_vmt(self_loops=False),
        "igraph_from_networkx": igraph.Graph.from_networkx(ring).community_vmt(),
        "numpy": mf.community_vmt(nx.to_numpy_array(G)),
        "scipy": mf.community_vmt(sparse.csr_array(nx.to_numpy_array(D))),
        "pandas": mf.community_vmt(table, features="columns"),
        "counted": ring.community_vmt(num_communities=5, min_size=4),
        "auto_time": ring.community_vmt(markov_time="auto"),
        "layers": mf.community_vmt(
            {2020: G, 2019: G.subgraph("abcd")}, relax_limit=(0, 1), metadata={"a": 1, "f": 2}
        ),
        "memory": mf.memory_network(map(list, ["hbahba", "hdchdch"])).community_vmt(),
        "regularized": G.community_vmt(regularized=0.1, metadata=iter("xxyyzz")),
        "recorded": D.community_vmt(teleportation="recorded", teleport_to=range(6)),
        "null_test": mf.null_test(G, 3),
        "flow": mf.flow(D, weight="trips"),
        "sweep": mf.sweep(G, [4, 0.25, 0.8, 1, 1.3], num_trials=3),
        "damping_sweep": mf.sweep(G, dampings=[0, 1, np.inf], num_trials=2),
        "significance": mf.significance(ring, 5, nodes=range(0, 72, 2), hierarchical=True),
        "resampled": mf.significance(G, 10, resample=True),
        "track": mf.track({2019: G, 2020: G.subgraph("abcd"), 2021: nx.complete_graph("abcxy")}),
        "layer_track": mf.track(
            mf.community_vmt({"b": G, "a": G.subgraph("abcd")}, attribute=None)
        ),
        "limits": mf.limits(G, [set("fed"), set("abc")]),
    }


def facts(stored):
    """What the public interface says of a stored object, as JSON would give it back."""
    return json.loads(json.dumps(_facts(stored), default=lambda many: np.array(many).tolist()))


def _facts(stored):
    def attributes(names):
        return {name: getattr(stored, name) for name in names.split()}

    if isinstance(stored, mf.Flow):
        names = "nodes source target node_flow node_time link_flow link_time damping markov_time"
        return attributes(names)
    if isinstance(stored, mf.Communities):
        names = "nodes membership paths level codelength one_level_codelength damping markov_time"
        more = {"flow": _facts(stored.flow), "feature": stored.to_pandas()["feature"].tolist()}
        if isinstance(stored, igraph.VertexClustering):
            more |= {"modularity": stored.modularity, "edges": stored.graph.get_edgelist()}
        return attributes(names) | more
    if isinstance(stored, mf.analysis.Sweep):
        return attributes("axis values agreement") | {"results": list(map(_facts, stored))}
    if isinstance(stored, mf.analysis.Significance):
        names = "nodes runs codelengths support in_core threshold resampled mean_ami"
        return attributes(names) | {"best": _facts(stored.best)}
    if isinstance(stored, mf.analysis.Track):
        tables = {"nodes": stored.to_pandas(), "events": stored.events()}
        return attributes("steps") | {name: each.to_dict("list") for name, each in tables.items()}
    if isinstance(stored, mf.analysis.NullTest):
        return attributes("savings null_savings p_value damping markov_time")
    return attributes("field_of_view resolution")


if __name__ == "__main__":
    made, path = samples(), Path(__file__).with_name(f"version-{storage.VERSION}.pickle")
    with path.open("xb") as file:
        pickle.dump({name: pickle.dumps(each) for name, each in made.items()}, file)
    lines = (f"{json.dumps(name)}: {json.dumps(facts(each))}" for name, each in made.items())
    path.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
