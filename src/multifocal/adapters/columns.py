"""The one rule for the columns of links, in tables and in files.

A column is chosen by a keyword, or has a known name, or is one of an evident pair of ends.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from multifocal.adapters.column_names import (
    are_numbered,
    evident_pair,
    is_layer_of_one_end,
    role_of,
)
from multifocal.core.arrays import Integers, Mask
from multifocal.options import Column

#: The keywords that the user gave, such as "source". None says that no column has that role.
Chosen: TypeAlias = Mapping[str, Column]
#: Makes the error for a row, from the cause.
Refuse: TypeAlias = Callable[[int, str], ValueError]

ENDS = ("source", "target")

#: Each role that a column may have, and the kinds of name that give it, in order of preference.
_ROLES = {
    "source": ("source",),
    "target": ("target",),
    "weight": ("weight", "strength"),
    "direction": ("directed", "type"),
}
_TYPES = {"directed": True, "undirected": False, "mutual": False}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
#: A table of links may happen to be square, but hardly with more columns of numbers than this.
_WIDEST_BY_CHANCE = 8


def link_columns(names: Sequence[Hashable], chosen: Chosen) -> dict[str, int]:
    """Return the place of the column for each role. There is always a source and a target."""
    places = {role: place_of(names, role, c) for role, c in chosen.items() if c is not None}
    if len(set(places.values())) < len(places):
        raise ValueError(f"{' and '.join(f'{role}=' for role in places)} must be different columns")
    kinds = [None if c in places.values() else role_of(name) for c, name in enumerate(names)]
    for role, wanted in _ROLES.items():
        kind = next((kind for kind in wanted if kind in kinds), None)
        if kind is not None and role not in chosen:
            places[role] = _best_named(names, role, [c for c, k in enumerate(kinds) if k == kind])
    if not places.keys() >= set(ENDS):
        pair = evident_pair(names) or ()
        if not pair or any(places.get(end, c) != c for end, c in zip(ENDS, pair, strict=True)):
            raise ValueError(f"it isn't clear which columns hold the links. {choose_ends(names)}")
        places |= zip(ENDS, pair, strict=True)
    return places


def check_layers(
    names: Sequence[Hashable],
    places: Mapping[str, int],
    differ: Callable[[int, int], Mask],
    varies: Callable[[int], bool],
    refuse: Refuse,
) -> None:
    """Refuse columns of layers that would be lost. Only ``layer=False`` goes without this."""
    free = [c for c in range(len(names)) if c not in (places["source"], places["target"])]
    of_ends = [place for place in free if is_layer_of_one_end(names[place])]
    has_both = len(of_ends) == 2 and places.get("layer") in (None, *of_ends)
    if has_both and (crosses := differ(*of_ends)).any():
        raise refuse(
            int(crosses.argmax()),
            "this link runs between two layers. Make a graph of (node, layer) states and pass "
            "physical=, or pass layer=False to add the layers up.",
        )
    for place, name in enumerate(() if "layer" in places else names):
        if role_of(name) == "layer" and place not in places.values() and varies(place):
            raise ValueError(
                f"the column {name!r} holds layers. Pass layer={name!r} to keep them apart, or "
                "layer=False to add them up."
            )


def names_both_ends(names: Sequence[Hashable]) -> bool:
    """Tell whether known names give the source and the target."""
    return set(map(role_of, names)) >= set(ENDS)


def suggests_links(names: Sequence[Hashable]) -> bool:
    return names_both_ends(names) or evident_pair(names) is not None


def is_evident_matrix(names: Sequence[Hashable], values: Any) -> bool:
    """Judge a square of numbers whose rows have no labels."""
    size = len(names)
    if size > _WIDEST_BY_CHANCE or (size > 3 and are_numbered(names)):
        return True
    square = values.toarray() if hasattr(values, "toarray") else values
    try:
        square = np.nan_to_num(square.astype(np.float64))
    except (TypeError, ValueError):
        return False
    return not square.diagonal().any() or (size > 2 and np.allclose(square, square.T, atol=0))


def columns_are(names: Sequence[Hashable]) -> str:
    shown = ", ".join(f"{name!r:.60}" for name in names[:30])
    return f"The columns are: {shown}{', ...' if len(names) > 30 else ''}"


def choose_ends(names: Sequence[Hashable]) -> str:
    return f"Pass source= and target=, and weight= if there is one. {columns_are(names)}"


def place_of(names: Sequence[Hashable], keyword: str, column: str | int) -> int:
    """Find a column by its name, or else by its place."""
    places = [place for place, name in enumerate(names) if name == column]
    if len(places) > 1:
        raise ValueError(f"{keyword}={column!r}, but {len(places)} columns have that name")
    if places:
        return places[0]
    if isinstance(column, int) and 0 <= column < len(names):
        return column
    raise ValueError(f"{keyword}={column!r}, but there is no such column. {columns_are(names)}")


def _best_named(names: Sequence[Hashable], role: str, places: list[int]) -> int:
    # "source" goes before "source_name", and before "origin".
    best = [place for place in places if str(names[place]).lower() == role] or places
    if len(best) > 1 and role != "direction":
        both = " and ".join(repr(names[place]) for place in best[:2])
        raise ValueError(f"{both} may both be the link's {role}. Pass {role}=, or rename one.")
    return best[0]


def arcs_in(name: Hashable, cells: list[Any], refuse: Refuse) -> Mask | None:
    """Read which links are directed. A "type" may also be anything else, which gives None."""
    meanings = _TYPES | _FLAGS if role_of(name) == "directed" else _TYPES
    texts = list(map(str, cells))
    meaning = {t: meanings.get(t.strip().lower().removesuffix(".0")) for t in dict.fromkeys(texts)}
    if all(value is None for value in meaning.values()):
        return None
    for text, value in meaning.items():
        if value is None:
            cause = f"{text!r:.60} doesn't say whether the link is directed, as other rows do"
            raise refuse(texts.index(text), cause)
    return np.fromiter(map(meaning.__getitem__, texts), np.bool_, len(texts))


def both_ways(source: Integers, target: Integers, is_arc: Mask | bool) -> Integers:
    """Return the links that need an arc back in a directed network: the undirected among arcs."""
    return np.flatnonzero(~np.asarray(is_arc) & np.any(is_arc) & (source != target))
