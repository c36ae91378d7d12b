"""Compiled loops over users' Python objects, which lie scattered in memory."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, Final, final

import numpy as np
from librt.vecs import append, vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import Indices, filled, index_array, index_vec

#: So many objects are fetched at once, which is far quicker than one by one, and stay in cache.
BATCH: Final = 1024


@final
class Numbering:
    """Numbers objects as they first appear, by a key of 64 bits such as `hash` or `id`.

    A dictionary would fetch three more objects from memory for each one.
    """

    def __init__(self, expected: i64 = 0) -> None:
        #: The first object with each number.
        self.distinct: list[Any] = []
        self.keys = vec[i64]()
        self.slots = filled(3 * expected + 2 * BATCH, -1)

    def by_hash(self, labels: Iterable[Any], count: int) -> Indices:
        """Unequal labels can share a hash, which the caller must rule out."""
        numbers, remaining = np.empty(count, np.int32), iter(labels)
        for start in range(0, count, BATCH):
            batch = list(islice(remaining, BATCH))
            numbers[start : start + BATCH] = index_array(self._number(batch, _hashes(batch)))
        return numbers

    def by_value(self, labels: Iterable[Any], count: int) -> Indices | None:
        """None if unequal labels share a hash."""
        numbers, remaining = np.empty(count, np.int32), iter(labels)
        for start in range(0, count, BATCH):
            batch = list(islice(remaining, BATCH))
            found = self._number(batch, _hashes(batch))
            if [self.distinct[i64(number)] for number in found] != batch:
                return None
            numbers[start : start + BATCH] = index_array(found)
        return numbers

    def by_identity(self, objects: Iterable[Any], count: int) -> Indices:
        numbers, remaining = np.empty(count, np.int32), iter(objects)
        for start in range(0, count, BATCH):
            batch = list(islice(remaining, BATCH))
            addresses = vec[i64]([i64(id(each)) for each in batch])
            numbers[start : start + BATCH] = index_array(self._number(batch, addresses))
        return numbers

    def _number(self, batch: list[Any], wanted: vec[i64]) -> vec[i32]:
        self._make_room(len(self.keys) + len(wanted))
        slots, keys, numbers = self.slots, self.keys, filled(len(wanted), 0)
        # Without a branch that waits for them, the processor fetches many first guesses at once.
        for position in range(len(wanted)):
            numbers[position] = slots[_first_slot(wanted[position], len(slots))]
        for position in range(len(wanted)):
            if numbers[position] < 0 or keys[i64(numbers[position])] != wanted[position]:
                slot = _slot_of(wanted[position], slots, keys)
                if slots[slot] < 0:
                    slots[slot] = i32(len(keys))
                    keys = append(keys, wanted[position])
                    self.distinct.append(batch[position])
                numbers[position] = slots[slot]
        self.keys = keys
        return numbers

    def _make_room(self, count: i64) -> None:
        if 2 * count > len(self.slots):
            slots, keys = filled(6 * count, -1), self.keys
            for number in range(len(keys)):
                slots[_slot_of(keys[number], slots, keys)] = i32(number)
            self.slots = slots


def _hashes(labels: list[Any]) -> vec[i64]:
    return vec[i64]([i64(hash(label)) for label in labels])


def _first_slot(key: i64, size: i64) -> i64:
    """No product here overflows."""
    mixed = ((key & 0x7FFFFFFF) * 0x9E3779B1) ^ ((key >> 31 & 0x7FFFFFFF) * 0x85EBCA6B)
    mixed = ((mixed ^ mixed >> 31) & 0x7FFFFFFF) * 0x9E3779B1
    return ((mixed >> 16 & 0x3FFFFFFF) * size) >> 30


def _slot_of(key: i64, slots: vec[i32], keys: vec[i64]) -> i64:
    """Where a key is, or else belongs."""
    slot = _first_slot(key, len(slots))
    while slots[slot] >= 0 and keys[i64(slots[slot])] != key:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


def paired_owners(owners: Indices, numbers: Indices, count: i64) -> tuple[Indices, Indices] | None:
    """Each number's first and second owner, -1 for no second. None if any number has a third."""
    owner_of, number_of = index_vec(owners), index_vec(numbers)
    first, second = filled(count, -1), filled(count, -1)
    for position in range(len(number_of)):
        number = i64(number_of[position])
        if first[number] < 0:
            first[number] = owner_of[position]
        elif second[number] < 0:
            second[number] = owner_of[position]
        else:
            return None
    return index_array(first), index_array(second)


def values_under(mappings: list[Any], key: object, default: Any) -> list[Any]:
    """What each mapping has under a key."""
    values: list[Any] = []
    for start in range(0, len(mappings), BATCH):
        for mapping in mappings[start : start + BATCH]:
            if isinstance(mapping, dict):  # compiles to a direct call
                values.append(mapping.get(key, default))
            else:
                values.append(mapping.get(key, default))
    return values
