"""Colours that tell adjacent communities apart, and stay with a community when it changes."""

from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from scipy import sparse

from multifocal.core.arrays import Floats, Indices
from multifocal.core.flow.walk import Walk
from multifocal.results.communities import Communities

# From Okabe and Ito's and Paul Tol's palettes for colour-blind readers: those that show on both
# white and black.
_STRONG = (
    "#0077bb",
    "#ee7733",
    "#009988",
    "#aa4499",
    "#ddaa33",
    "#56b4e9",
    "#cc3311",
    "#999933",
    "#7766cc",
    "#ee8899",
)
_PALE = tuple(to_hex(0.6 * np.array(to_rgb(colour)) + 0.4) for colour in _STRONG)

#: The pale colours are for communities whose neighbours have taken all the strong ones. The last
#: is for nodes without links.
PALETTE = (*_STRONG, *_PALE, "#a0a4ab")
UNLINKED = len(PALETTE) - 1
#: From short to long local Markov time.
TIME_RAMP = ("#4a4fb5", "#8f3fb0", "#cc4778", "#f0804e", "#f2b705")
GREY = "#8a8f98"
#: Links are blended with the page, or their nodes would drown where they pile up.
TINT_INSIDE, TINT_BETWEEN = 0.25, 0.4
LINK_OPACITY = 0.85


class Colouring(NamedTuple):
    """Each node's community, and each community's place in `PALETTE`."""

    community: Indices
    colour: Indices


def community_colours(result: Communities) -> list[str]:
    """Return the colour that each community of a result has in the pictures.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> community_colours(mf.community_vmt(nx.barbell_graph(4, 0)))
    ['#0077bb', '#ee7733']
    """
    found = result.found
    return [PALETTE[place] for place in assign_colours(found.problem.walk, found.community).colour]


def assign_colours(walk: Walk, community: Indices, before: Colouring | None = None) -> Colouring:
    """Colour the communities, keeping the colours that they had `before` where they can."""
    count = int(community.max(initial=-1)) + 1
    source, target = community.take(walk.network.source), community.take(walk.network.target)
    has_links = np.zeros(count, np.bool_)
    has_links[source] = has_links[target] = True
    between = np.flatnonzero(source != target)
    ends = source[between], target[between]
    contact = sparse.csr_array((walk.link_flow[between] + 1e-15, ends), shape=(count, count))
    contact = sparse.csr_array(contact + contact.T)

    inherited = np.full(count, UNLINKED, np.int32)
    if before is not None:
        inherited = _inherited(community, before, walk.node_flow)
    order = np.argsort(inherited == UNLINKED, kind="stable")
    colour = np.full(count, UNLINKED, np.int32)
    # Among colours that no neighbour has, the least used wins, and strong ones before pale.
    use = np.repeat([0, count], len(_STRONG))
    promised = np.bincount(inherited, minlength=len(PALETTE))[:UNLINKED]
    are_few = has_links.sum() <= len(_STRONG)
    starts, neighbours, flows = contact.indptr.tolist(), contact.indices, contact.data
    for number in order[has_links[order]].tolist():
        around = slice(starts[number], starts[number + 1])
        clash = np.bincount(colour[neighbours[around]], flows[around], len(PALETTE))[:UNLINKED]
        choice = inherited[number]
        # A few communities can each have a strong colour to themselves.
        is_taken = choice == UNLINKED or (are_few and use[choice] > 0)
        if is_taken or clash[choice] > clash.min():
            choice = np.lexsort((promised, use, clash))[0]
        colour[number] = choice
        use[choice] += 1
    return Colouring(community, colour)


def _inherited(community: Indices, before: Colouring, node_flow: Floats) -> Indices:
    """Hand each old community's colour to the new one that has most of its flow."""
    shape = int(community.max(initial=-1)) + 1, len(before.colour)
    overlap = sparse.coo_array((node_flow + 1e-12, (community, before.community)), shape=shape)
    overlap.sum_duplicates()
    new, old = (
        index[np.argsort(-overlap.data, kind="stable")] for index in (overlap.row, overlap.col)
    )
    heirs = np.sort(np.unique(old, return_index=True)[1])
    heirs = heirs[np.unique(new[heirs], return_index=True)[1]]
    colour = np.full(shape[0], UNLINKED, np.int32)
    colour[new[heirs]] = before.colour[old[heirs]]
    return colour
