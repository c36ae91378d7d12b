"""The discs and lines of a picture: a network's nodes and links, or its map of modules."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from multifocal.core.arrays import Floats, Indices, Mask
from multifocal.results.aggregates import flow_between, most_visited, whole_link_flow
from multifocal.results.communities import Communities
from multifocal.viewer.scene.routes import Routes

#: A map draws only its strongest links, at most this many.
MOST_MAP_LINKS = 600


@dataclass(frozen=True, eq=False)
class Marks:
    """A disc for each node or module, and a line for each link."""

    position: Floats
    flow: Floats
    time: Floats
    community: Indices
    #: NaN where there is none.
    support: Floats
    is_feature: Mask
    #: The node that gives each disc its label.
    namesake: Indices
    source: Indices
    target: Indices
    #: At constant time 1, and so before it is multiplied by `link_time`.
    link_flow: Floats
    link_time: Floats
    directed: bool
    #: For the legend, where links are left out.
    note: str = ""
    #: None where links are straight.
    routes: Routes | None = None

    @property
    def inside(self) -> Mask:
        """Which links stay within a community."""
        inside: Mask = self.community.take(self.source) == self.community.take(self.target)
        return inside


def node_marks(result: Communities, position: Floats, support: Floats | None) -> Marks:
    walk, times, count = result.found.problem.walk, result.found.times, len(position)
    network = walk.network
    return Marks(
        position,
        walk.node_flow,
        times.node,
        result.found.community,
        np.full(count, np.nan) if support is None else support,
        np.zeros(count, np.bool_) if network.is_feature is None else network.is_feature,
        np.arange(count, dtype=np.int32),
        network.source,
        network.target,
        whole_link_flow(walk),
        times.link,
        network.directed,
    )


def without(nodes: Marks, hidden: Mask) -> Marks:
    """Leave out some nodes, and all links."""
    kept = ~hidden
    of_discs = ("position", "flow", "time", "community", "support", "is_feature", "namesake")
    of_links = ("source", "target", "link_flow", "link_time")
    return replace(
        nodes,
        **{name: getattr(nodes, name)[kept] for name in of_discs},
        **{name: getattr(nodes, name)[:0] for name in of_links},
    )


def thinned_out(marks: Marks, most: int) -> Marks:
    """Keep about `most` links: all the wide ones, and a sample of the rest that has their ink."""
    if len(marks.link_flow) <= most or marks.routes:
        return marks
    scaled = marks.link_flow * marks.link_time
    chance = scaled * (most / scaled.sum())
    kept = np.flatnonzero(np.random.default_rng(0).random(len(chance)) < chance)
    return replace(
        marks,
        source=marks.source[kept],
        target=marks.target[kept],
        link_flow=marks.link_flow[kept] / np.minimum(chance[kept], 1),
        link_time=marks.link_time[kept],
        note="(the thinnest are sampled)",
    )


def module_marks(nodes: Marks) -> Marks:
    """Draw each community as one disc amid its nodes, with the flow between them as links."""
    community = nodes.community
    count = int(community.max(initial=-1)) + 1
    weight = nodes.flow + 1e-12

    def mean(values: Floats, weights: Floats = weight) -> Floats:
        with np.errstate(invalid="ignore"):
            return np.bincount(community, values * weights) / np.bincount(community, weights)

    ends = community.take(nodes.source), community.take(nodes.target)
    # As the parts of a complex number, the plain and the time-scaled flow add up together.
    links = flow_between(*ends, nodes.link_flow * (1 + 1j * nodes.link_time), count, nodes.directed)
    kept = np.argsort(-links.data.real, kind="stable")[:MOST_MAP_LINKS]
    flow = links.data[kept]

    return Marks(
        np.column_stack([mean(along, np.ones(len(along))) for along in nodes.position.T]),
        np.bincount(community, nodes.flow).astype(np.float64),
        mean(nodes.time),
        np.arange(count, dtype=np.int32),
        mean(np.nan_to_num(nodes.support), weight * ~np.isnan(nodes.support)),
        np.zeros(count, np.bool_),
        most_visited(community, nodes.flow),
        links.row[kept],
        links.col[kept],
        flow.real,
        flow.imag / np.maximum(flow.real, 1e-300),
        nodes.directed,
        f"(the {len(kept):,} strongest)" if links.nnz > len(kept) else "",
    )
