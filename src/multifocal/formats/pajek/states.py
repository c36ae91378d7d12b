"""Infomap's networks of states and of layers, from their links and their physical nodes."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from multifocal.adapters.ends import distinct_ids
from multifocal.adapters.known_attributes import FILE_LAYER_ID, FILE_NODE_ID, PHYSICAL, PHYSICAL_KEY
from multifocal.core.arrays import Floats, Integers, Mask
from multifocal.core.flow.steps import as_arcs, ratio
from multifocal.core.network import Network
from multifocal.formats.graph import FILE_ID, MAX_EXPANDED, Contents
from multifocal.formats.text.lines import Lines


def of_states(states: Contents, nodes: Contents) -> Contents:
    """Give each state its physical node."""
    of_id = {each[FILE_NODE_ID]: each for each in _inherited(nodes)}
    data = [of_id[own[FILE_NODE_ID]] | own for own in states.node_data or ()]
    return replace(states, node_data=data, graph_data={**states.graph_data, PHYSICAL_KEY: PHYSICAL})


def of_layers(
    nodes: Contents, layers: Integers, is_listed: bool, directed: bool | None, lines: Lines
) -> Contents:
    """Read links between `nodes` whose ends lie in the two rows of `layers`.

    They are the links of the states if they are listed as such, and else *Intra and *Inter.
    """
    is_inter = layers[0] != layers[1]
    if not is_listed and not is_inter.any():
        return nodes.in_layers(layers[0])
    layer_ids, places = distinct_ids(layers.ravel())
    size = len(nodes.keys)
    used, ends = distinct_ids(
        places.astype(np.int64) * size + np.append(nodes.source, nodes.target)
    )
    ends, values = ends.reshape(2, -1), nodes.values
    if not is_listed:
        weight = values.get("weight", np.ones(len(is_inter)))
        links = Network(len(used), ends[0], ends[1], weight, bool(directed))
        steps = _expanded(links, is_inter, lines).tocoo()
        # A state that only *Inter names, and that leads nowhere, is none.
        kept, ends = distinct_ids(np.hstack([steps.row, steps.col, ends[:, ~is_inter].ravel()]))
        used, ends, values = (
            used[kept],
            ends[: 2 * steps.nnz].reshape(2, -1),
            {"weight": steps.data},
        )
    inherited = _inherited(nodes)
    pairs = zip((used % size).tolist(), layer_ids[used // size].tolist(), strict=True)
    data = [inherited[node] | {FILE_LAYER_ID: layer} for node, layer in pairs]
    keys = [(each[PHYSICAL], each[FILE_LAYER_ID]) for each in data]
    graph_data = {PHYSICAL_KEY: PHYSICAL}
    return Contents(keys, ends[0], ends[1], values, False, data, graph_data, not is_listed)


def _inherited(nodes: Contents) -> list[dict[str, Any]]:
    """What each node passes on to its states."""
    return [
        {PHYSICAL: key, FILE_NODE_ID: data[FILE_ID]} | {a: data[a] for a in "xyz" if a in data}
        for key, data in zip(nodes.keys, nodes.node_data or (), strict=True)
    ]


def _expanded(links: Network, is_inter: Mask, lines: Lines) -> csr_array:
    """A step between layers goes on along the node's links in the layer that it enters."""
    arcs, link_of_arc = as_arcs(links)
    within, between = (
        csr_array((arcs.weight[at], (arcs.source[at], arcs.target[at])), (arcs.num_nodes,) * 2)
        for at in (~is_inter[link_of_arc], is_inter[link_of_arc])
    )
    count = within.nnz + int(np.diff(within.indptr)[between.indices].sum(dtype=np.int64))
    if count > MAX_EXPANDED:
        raise ValueError(
            f"the *Inter links of {lines.path} expand to {count:,} links, and the limit is "
            f"{MAX_EXPANDED:,}. Leave them out, and couple by relax_rate and relax_limit."
        )
    strength: Floats = within.sum(axis=1)
    between.data *= ratio(1, strength)[between.indices]
    return within + between @ within
