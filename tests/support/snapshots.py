"""Steps whose communities are known."""

import networkx as nx

import multifocal as mf


def cycles(*groups):
    """Each group is a community, and each node has the same flow."""
    G = nx.Graph()
    for group in groups:
        nx.add_cycle(G, group)
    return G.community_vmt(variable=False, markov_time=1000)


def tracked(*steps):
    return mf.track([cycles(*groups) for groups in steps])
