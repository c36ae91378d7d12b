"""NumPy arrays cross the core's border; unboxed vecs serve its compiled loops."""

from typing import Any, TypeAlias

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.integer[Any]]


def index_vec(values: Any) -> vec[i32]:
    return vec[i32](np.ascontiguousarray(values, dtype=np.int32))


def float_vec(values: Any) -> vec[float]:
    return vec[float](np.ascontiguousarray(values, dtype=np.float64))


def index_array(values: vec[i32]) -> Indices:
    return np.array(values, dtype=np.int32)


def float_array(values: vec[float]) -> Floats:
    return np.array(values, dtype=np.float64)


def filled(length: i64, value: i64) -> vec[i32]:
    return vec[i32]([i32(value)] * length)


def zeros(length: i64) -> vec[float]:
    return vec[float]([0.0] * length)


def identity(length: i64) -> vec[i32]:
    values = filled(length, 0)
    for index in range(length):
        values[index] = i32(index)
    return values


def take(values: vec[i32], indices: vec[i32]) -> vec[i32]:
    taken = filled(len(indices), 0)
    for position in range(len(indices)):
        taken[position] = values[i64(indices[position])]
    return taken


def renumber(labels: vec[i32], bound: i64) -> vec[i32]:
    """Number labels below `bound` from 0, in place, by first appearance. Returns the old labels."""
    new_label = filled(bound, -1)
    old_label = filled(min(bound, len(labels)), 0)
    count: i64 = 0
    for position in range(len(labels)):
        label = i64(labels[position])
        if new_label[label] < 0:
            new_label[label] = i32(count)
            old_label[count] = i32(label)
            count += 1
        labels[position] = new_label[label]
    return old_label[:count]


def accumulate(counts: vec[i32]) -> None:
    for index in range(1, len(counts)):
        counts[index] += counts[index - 1]


def grouped(items: vec[i32], key_of: vec[i32], bound: i64) -> tuple[vec[i32], vec[i32]]:
    """A stable counting sort by keys below `bound`. Also returns where each key's items begin."""
    first = filled(bound + 1, 0)
    for key in key_of:
        first[i64(key)] += 1
    accumulate(first)
    ordered = filled(len(items), 0)
    for position in range(len(items) - 1, -1, -1):
        group = i64(key_of[i64(items[position])])
        first[group] -= 1
        ordered[i64(first[group])] = items[position]
    return ordered, first


def bound_of(labels: vec[i32]) -> i64:
    bound: i64 = 0
    for label in labels:
        bound = max(bound, i64(label) + 1)
    return bound


def of_parts(labels: vec[i32], part_of: vec[i32], count: i64) -> vec[i32]:
    """The label that each part's members share."""
    of_part = filled(count, 0)
    for member in range(len(labels)):
        of_part[i64(part_of[member])] = labels[member]
    return of_part


def intersection(one: vec[i32], other: vec[i32]) -> vec[i32]:
    """Labels below the length, equal exactly where both `one` and `other` are."""
    members, first = grouped(identity(len(one)), one, bound_of(one))
    labels = filled(len(one), 0)
    met_at = filled(bound_of(other), -1)
    for position in range(len(members)):
        member = i64(members[position])
        if met_at[i64(other[member])] < first[i64(one[member])]:
            met_at[i64(other[member])] = i32(position)
        labels[member] = met_at[i64(other[member])]
    return labels


def common_pieces(one: Indices, other: Indices) -> tuple[Indices, int]:
    """The `intersection` of two partitions, numbered from 0, and its number of pieces."""
    labels = intersection(index_vec(one), index_vec(other))
    count = len(renumber(labels, len(labels)))
    return index_array(labels), count


def scattered(key: i64) -> i64:
    """A hash of two indices. No product reaches 2**63, so compiled and uncompiled code agree."""
    mixed = (key >> 32) * 1_540_483_477 + (key & 0xFFFFFFFF) * 2_654_435_761
    return mixed ^ (mixed >> 29)


def leader_of(leader: vec[i32], member: i64) -> i64:
    """The root in a forest of disjoint sets, whose paths are halved on the way."""
    while i64(leader[member]) != member:
        leader[member] = leader[i64(leader[member])]
        member = i64(leader[member])
    return member
