"""Colours that tell adjacent communities apart, and stay with a community when it changes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from multifocal.core.arrays import Floats, Indices, Integers
from multifocal.core.flow.walk import Walk
from multifocal.viewer.scene.palette import Palette


class Colouring(NamedTuple):
    """Each node's community, and each community's place in the palette's colours."""

    community: Indices
    colour: Indices


@dataclass(frozen=True, eq=False)
class Colourer:
    """Colours the communities on one page."""

    palette: Palette
    #: Returns two rows of nodes: the pairs that are neighbours on the page.
    touching: Callable[[], Integers]

    def assign(self, walk: Walk, community: Indices, before: Colouring | None = None) -> Colouring:
        """Colour the communities, keeping the colours that they had `before` where they can."""
        palette, neutral = self.palette, self.palette.neutral
        count = int(community.max(initial=-1)) + 1
        source, target = community.take(walk.network.source), community.take(walk.network.target)
        has_links = np.zeros(count, np.bool_)
        has_links[source] = has_links[target] = True
        # A few communities can each have a strong colour to themselves.
        are_few = has_links.sum() <= len(palette.strong)
        contact = _contact(source, target, walk.link_flow + 1e-15, count)
        if not are_few:
            # Where colours run out, to touch counts for more than any flow.
            one, other = community.take(self.touching())
            contact += _contact(one, other, np.ones(len(one)), count)

        inherited = np.full(count, neutral, np.int32)
        if before is not None:
            heirs, ancestors = _heirs(community, before, walk.node_flow)
            inherited[heirs] = before.colour[ancestors]
        order = np.argsort(inherited == neutral, kind="stable")
        colour = np.full(count, neutral, np.int32)
        # Among colours that no neighbour has, the least used wins, and strong ones before pale.
        use = np.repeat([0, count], [len(palette.strong), len(palette.pale)])
        promised = np.bincount(inherited, minlength=neutral + 1)[:neutral]
        starts, neighbours, flows = contact.indptr.tolist(), contact.indices, contact.data
        for number in order[has_links[order]].tolist():
            around = slice(starts[number], starts[number + 1])
            clash = np.bincount(colour[neighbours[around]], flows[around], neutral + 1)[:neutral]
            choice = inherited[number]
            is_taken = choice == neutral or (are_few and use[choice] > 0)
            if is_taken or clash[choice] > clash.min():
                choice = np.lexsort((promised, use, clash))[0]
            colour[number] = choice
            use[choice] += 1
        return Colouring(community, colour)


def _contact(one: Indices, other: Indices, weight: Floats, count: int) -> sparse.csr_array:
    """Add up the weights between different communities, both ways."""
    between = np.flatnonzero(one != other)
    ends = one[between], other[between]
    contact = sparse.csr_array((weight[between], ends), shape=(count, count))
    return sparse.csr_array(contact + contact.T)


def _heirs(community: Indices, before: Colouring, node_flow: Floats) -> tuple[Indices, Indices]:
    """Return the new communities that have most of an old one's flow, and those old ones."""
    shape = int(community.max(initial=-1)) + 1, len(before.colour)
    overlap = sparse.coo_array((node_flow + 1e-12, (community, before.community)), shape=shape)
    overlap.sum_duplicates()
    new, old = (
        index[np.argsort(-overlap.data, kind="stable")] for index in (overlap.row, overlap.col)
    )
    heirs = np.sort(np.unique(old, return_index=True)[1])
    heirs = heirs[np.unique(new[heirs], return_index=True)[1]]
    return new[heirs], old[heirs]
