"""Random networks with the degrees of a given one."""

from typing import Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import Indices, Integers, index_array, index_vec, scattered
from multifocal.core.context import Context, Tick, no_tick
from multifocal.core.network import Network, link_keys, merge_edges

#: Each swap takes two links, so a link escapes all of them with probability exp(-8).
SWAPS_PER_LINK: Final = 4
EMPTY: Final = -1


@final
class PairSet:
    """Unordered pairs of nodes, in a hash table with linear probing."""

    def __init__(self, capacity: int) -> None:
        self.mask: i64 = (1 << (2 * capacity + 1).bit_length()) - 1
        self.slots = vec[i64]([EMPTY] * (self.mask + 1))

    def home(self, key: i64) -> i64:
        return scattered(key) & self.mask

    def find(self, key: i64) -> i64:
        """The slot that has the key, or else the one where it would go."""
        slot = self.home(key)
        while self.slots[slot] != EMPTY and self.slots[slot] != key:
            slot = (slot + 1) & self.mask
        return slot

    def has(self, key: i64) -> bool:
        return self.slots[self.find(key)] != EMPTY

    def add(self, key: i64) -> None:
        self.slots[self.find(key)] = key

    def remove(self, key: i64) -> None:
        """Later keys that probed past the hole move back into it."""
        hole = self.find(key)
        slot = (hole + 1) & self.mask
        while self.slots[slot] != EMPTY:
            if (slot - self.home(self.slots[slot])) & self.mask >= (slot - hole) & self.mask:
                self.slots[hole], hole = self.slots[slot], slot
            slot = (slot + 1) & self.mask
        self.slots[hole] = EMPTY


def pair_key(one: i32, other: i32) -> i64:
    return (i64(min(one, other)) << 32) | i64(max(one, other))


def rewired(
    network: Network, seed: int, tick: Tick = no_tick, layer_of: Indices | None = None
) -> Network:
    """Swap the ends of links, and deal their weights out anew, within each layer.

    Each node keeps its degrees, its side, its self-loop and its number of two-way links. No link
    is repeated.
    """
    source, target = network.source.copy(), network.target.copy()
    if network.is_feature is not None:
        swap = network.is_feature[source]
        source[swap], target[swap] = target[swap], source[swap]
    is_oriented = network.directed or network.is_feature is not None
    opposite = _opposites(network)
    one_way = np.flatnonzero((opposite < 0) & (source != target))
    two_way = np.flatnonzero((opposite >= 0) & (source < target))

    pairs, context = PairSet(len(one_way) + len(two_way)), Context(seed, False, tick)
    _add_pairs(pairs, index_vec(source), index_vec(target))
    dice, dealt = np.random.RandomState(divmod(seed, 2**32)), np.arange(network.num_links)
    for kind, may_turn in ((one_way, not is_oriented), (two_way, True)):
        for links in _by_layer(kind, source, layer_of):
            tails, heads = index_vec(source[links]), index_vec(target[links])
            _swap_ends(pairs, tails, heads, may_turn, context)
            source[links], target[links] = index_array(tails), index_array(heads)
            dealt[links] = dice.permutation(links)
    back = opposite[two_way]
    source[back], target[back], dealt[back] = (
        target[two_way],
        source[two_way],
        opposite[dealt[two_way]],
    )
    weight = network.weight[dealt]
    return merge_edges(
        network.num_nodes, source, target, weight, network.directed, True, network.is_feature
    )[0]


def _by_layer(links: Integers, source: Indices, layer_of: Indices | None) -> list[Integers]:
    if layer_of is None:
        return [links]
    layer = layer_of[source[links]]
    return np.split(links[np.argsort(layer, kind="stable")], np.bincount(layer).cumsum())


def _opposites(network: Network) -> Integers:
    """For each directed link, the one that runs the other way, or -1."""
    if not network.directed:
        return np.full(network.num_links, -1, np.int32)
    keys = link_keys(network.source, network.target)
    wanted = link_keys(network.target, network.source)
    place = keys.searchsorted(wanted)
    return np.where(keys.take(place, mode="clip") == wanted, place, -1)


def _add_pairs(pairs: PairSet, tails: vec[i32], heads: vec[i32]) -> None:
    for link in range(len(tails)):
        if tails[link] != heads[link]:
            pairs.add(pair_key(tails[link], heads[link]))


def _swap_ends(
    pairs: PairSet, tails: vec[i32], heads: vec[i32], may_turn: bool, context: Context
) -> None:
    count: i64 = len(tails)
    for _ in range(i64(SWAPS_PER_LINK)):
        for one in range(count):
            other = context.below(count)
            if may_turn and context.below(2) == 1:
                tails[other], heads[other] = heads[other], tails[other]
            first, second = pair_key(tails[one], heads[other]), pair_key(tails[other], heads[one])
            is_loop = tails[one] == heads[other] or tails[other] == heads[one]
            if not (is_loop or pairs.has(first) or pairs.has(second)):
                pairs.remove(pair_key(tails[one], heads[one]))
                pairs.remove(pair_key(tails[other], heads[other]))
                pairs.add(first)
                pairs.add(second)
                heads[one], heads[other] = heads[other], heads[one]
            context.worked(16)
