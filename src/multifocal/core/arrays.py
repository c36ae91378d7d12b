"""NumPy arrays cross the core's border; unboxed vecs serve its compiled loops."""

from typing import Any, TypeAlias

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64
from numpy.typing import NDArray

IndexArray: TypeAlias = NDArray[np.int32]
FloatArray: TypeAlias = NDArray[np.float64]
BoolArray: TypeAlias = NDArray[np.bool_]


def index_vec(values: Any) -> vec[i32]:
    return vec[i32](np.ascontiguousarray(values, dtype=np.int32))


def float_vec(values: Any) -> vec[float]:
    return vec[float](np.ascontiguousarray(values, dtype=np.float64))


def index_array(values: vec[i32]) -> IndexArray:
    return np.array(values, dtype=np.int32)


def float_array(values: vec[float]) -> FloatArray:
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
