"""The discs and lines of a picture: a network's nodes and links, or its map of modules."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from multifocal.core.arrays import Floats, Indices, Integers, Mask
from multifocal.core.network import link_keys
from multifocal.results.aggregates import flow_between, most_visited, whole_link_flow
from multifocal.results.communities import Communities
from multifocal.results.shares import Shares
from multifocal.results.switching import Switching
from multifocal.viewer.scene.routes import Routes

#: A map draws only its strongest links, at most this many.
MOST_MAP_LINKS = 600


_OF_DISCS = ("position", "flow", "time", "community", "support", "is_feature", "namesake")
_OF_LINKS = ("source", "target", "link_flow", "link_time")


class Held(NamedTuple):
    """What the discs of a map hold: a row for each node, or for each state of one."""

    disc: Indices
    node: Indices
    flow: Floats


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
    notes: tuple[str, ...] = ()
    #: None where links are straight.
    routes: Routes | None = None
    #: None unless the discs are modules.
    held: Held | None = None
    #: The slices of the discs that several communities share. Their `node` is a disc.
    pies: Shares | None = None
    #: Where a disc may be in several communities: each link's own, or -1 if it is between two.
    link_community: Indices | None = None

    @property
    def inside(self) -> Mask:
        """Which links stay within a community."""
        if self.link_community is not None:
            return self.link_community >= 0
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
        () if walk.jump_flow is None else ("(jumps are not drawn)",),
    )


def only(nodes: Marks, kept: Mask) -> Marks:
    """Keep some nodes, and the links between them."""
    place, links = (kept.cumsum() - 1).astype(np.int32), kept[nodes.source] & kept[nodes.target]
    return replace(
        nodes,
        **{name: getattr(nodes, name)[kept] for name in _OF_DISCS},
        source=place[nodes.source[links]],
        target=place[nodes.target[links]],
        link_flow=nodes.link_flow[links],
        link_time=nodes.link_time[links],
    )


def without(nodes: Marks, hidden: Mask) -> Marks:
    """Leave out some nodes, and all links."""
    unlinked = {name: getattr(nodes, name)[:0] for name in _OF_LINKS}
    return only(replace(nodes, **unlinked), ~hidden)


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
        link_community=None if marks.link_community is None else marks.link_community[kept],
        notes=(*marks.notes, "(the thinnest are sampled)"),
    )


def module_marks(nodes: Marks, switching: Switching | None = None) -> Marks:
    """Draw each community as one disc amid its nodes, with the flow between them as links."""
    community, disc = _renumbered(nodes.community)
    source, target, count = disc.take(nodes.source), disc.take(nodes.target), len(community)
    # As the parts of a complex number, the plain and the time-scaled flow add up together.
    both = 1 + 1j * nodes.link_time
    flow = nodes.link_flow * both
    if switching:
        source, target, flow = switching.regrouped(
            disc, nodes.source, nodes.target, nodes.link_flow, both
        )
    links = flow_between(source, target, flow, count, nodes.directed)
    kept = np.argsort(-links.data.real, kind="stable")[:MOST_MAP_LINKS]
    flow = links.data[kept]
    sizes = np.bincount(disc)

    return Marks(
        np.column_stack([np.bincount(disc, along) / sizes for along in nodes.position.T]),
        *_flow_and_time(nodes, disc),
        community,
        _mean_support(nodes, disc),
        np.zeros(count, np.bool_),
        nodes.namesake[most_visited(disc, nodes.flow)],
        links.row[kept],
        links.col[kept],
        flow.real,
        flow.imag / np.maximum(flow.real, 1e-300),
        nodes.directed,
        nodes.notes + (f"(the {len(kept):,} strongest)",) * (links.nnz > len(kept)),
        held=Held(disc, nodes.namesake, nodes.flow),
    )


def pie_marks(states: Marks) -> Marks:
    """Draw the states of one namesake as one disc, and the links between two discs as one line.

    A line is in the community of the strongest link that it stands for.
    """
    if not len(states.flow):
        return states
    namesake, disc = _renumbered(states.namesake)
    shares = Shares.of(disc, states.community, states.flow)
    leading = shares.leading_states
    is_slice = (shares.share > 0) & (shares.share < 1)

    source, target = disc.take(states.source), disc.take(states.target)
    if not states.directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    line = np.unique(link_keys(source, target), return_inverse=True)[1]
    # In single precision, as the browser has them, so that both find the same.
    strongest = most_visited(line, states.link_flow.astype(np.float32).astype(np.float64))
    own = np.where(states.inside, states.community.take(states.source), -1)

    return Marks(
        states.position[leading],
        *_flow_and_time(states, disc),
        states.community[leading],
        _mean_support(states, disc),
        states.is_feature[leading],
        namesake,
        source[strongest],
        target[strongest],
        np.bincount(line, states.link_flow).astype(np.float64),
        _mean(line, states.link_time, states.link_flow + 1e-300),
        states.directed,
        states.notes,
        pies=Shares(*(column[is_slice] for column in shares)) if is_slice.any() else None,  # type: ignore[arg-type]
        link_community=own[strongest],
    )


def _renumbered(numbers: Indices) -> tuple[Indices, Indices]:
    """Return the numbers that occur, and each one's place among them."""
    occurs = np.bincount(numbers) > 0
    return np.flatnonzero(occurs).astype(np.int32), (occurs.cumsum() - 1).astype(np.int32)[numbers]


def _flow_and_time(nodes: Marks, disc: Indices) -> tuple[Floats, Floats]:
    flow = np.bincount(disc, nodes.flow).astype(np.float64)
    return flow, _mean(disc, nodes.time, nodes.flow + 1e-12)


def _mean_support(nodes: Marks, disc: Indices) -> Floats:
    weight = (nodes.flow + 1e-12) * ~np.isnan(nodes.support)
    return _mean(disc, np.nan_to_num(nodes.support), weight)


def _mean(group: Integers, values: Floats, weights: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.bincount(group, values * weights) / np.bincount(group, weights)
