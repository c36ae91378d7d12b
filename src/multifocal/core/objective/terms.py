"""A walk as the map equation sees it: flow on links, and symbols for all the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from mypy_extensions import i64

from multifocal.core.arrays import (
    Floats,
    Indices,
    Integers,
    filled,
    float_vec,
    identity,
    index_vec,
    zeros,
)
from multifocal.core.flow.rules import Rules
from multifocal.core.flow.steps import as_arcs, by_source
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.symbols import APART, DRAWS, JOINS, Symbols


class _Block(NamedTuple):
    """Some symbols of one kind, numbered from 0, and the amounts that nodes hold of them."""

    weight: float
    tie: int
    node: Integers
    symbol: Integers
    use: Floats | float = 0.0
    sent: Floats | float = 0.0
    received: Floats | float = 0.0


def own_links(walk: Walk) -> Walk:
    """The flow that goes straight from one end of a link to the other, as a plain walk."""
    relaxing, network = walk.relaxing, walk.network
    if relaxing is None:
        return walk
    time = np.broadcast_to(relaxing.link_time, network.num_links)
    if not relaxing.is_symmetric:
        network, link_of_arc = as_arcs(network)
        time = time[link_of_arc]
    return Walk(
        network, Rules(), walk.node_flow, by_source(network, relaxing.own_per_weight) * time
    )


def symbols_of(walk: Walk, part_of: Indices, count: i64, flows: bool = True) -> Symbols:
    """The symbols of some parts of the nodes, with or without those that only carry flow."""
    blocks = list(_code_blocks(walk)) + (list(_flow_blocks(walk)) if flows else [])
    if not blocks:
        return Symbols(zeros(0), filled(0, 0), filled(1, 0)).contracted(filled(0, 0), count)
    widths = [int(block.symbol.max(initial=-1)) + 1 for block in blocks]
    offsets = np.cumsum([0, *widths[:-1]]).tolist()
    weight = float_vec(np.repeat([block.weight for block in blocks], widths))
    tie = index_vec(np.repeat([block.tie for block in blocks], widths))

    def column(amounts: list[Floats | float]) -> Floats:
        pairs = zip(amounts, blocks, strict=True)
        return np.concatenate([np.broadcast_to(each, len(block.node)) for each, block in pairs])

    # Each entry is a unit of its own until it is gathered into its part.
    node = np.concatenate([block.node for block in blocks])
    entries = Symbols(weight, tie, identity(len(node) + 1))
    shifted = [block.symbol + offset for block, offset in zip(blocks, offsets, strict=True)]
    entries.symbol = index_vec(np.concatenate(shifted))
    entries.use = float_vec(column([block.use for block in blocks]))
    entries.sent = float_vec(column([block.sent for block in blocks]))
    entries.received = float_vec(column([block.received for block in blocks]))
    return entries.contracted(index_vec(part_of[node]), count)


def _code_blocks(walk: Walk) -> Iterator[_Block]:
    rules, nodes = walk.rules, np.arange(walk.network.num_nodes, dtype=np.int32)
    if rules.physical is not None:
        yield _Block(-1.0, DRAWS, nodes, rules.physical, use=walk.node_flow)
    if rules.metadata is not None:
        yield _Block(-rules.metadata_rate, APART, nodes, rules.metadata, use=walk.node_flow)
        yield _Block(rules.metadata_rate, APART, nodes, 0 * nodes, use=walk.node_flow)


def _flow_blocks(walk: Walk) -> Iterator[_Block]:
    network, jumps, relaxing = walk.network, walk.jumps, walk.relaxing
    if jumps is not None and jumps.flow is not None:
        nodes = np.flatnonzero(jumps.flow + jumps.landing).astype(np.int32)
        sent, received = jumps.flow[nodes], jumps.landing[nodes]
        if network.is_feature is None:
            yield _Block(0.0, DRAWS, nodes, 0 * nodes, sent=sent, received=received)
        else:
            for side in (network.is_feature[nodes], ~network.is_feature[nodes]):
                yield _Block(0.0, DRAWS, nodes, 0 * nodes, 0.0, sent * side, received * ~side)
    if relaxing is not None:
        arcs, link_of_arc = as_arcs(network)
        received = by_source(arcs, relaxing.share_per_weight)
        received *= np.broadcast_to(relaxing.link_time, network.num_links)[link_of_arc]
        yield _Block(
            0.0,
            JOINS,
            np.append(relaxing.state, arcs.target),
            np.append(relaxing.port, relaxing.port_of[arcs.source]),
            sent=np.append(relaxing.flow, np.zeros(len(received))),
            received=np.append(np.zeros(len(relaxing.flow)), received),
        )
