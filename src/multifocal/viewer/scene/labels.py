"""The text beside each node."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from multifocal.adapters.known_attributes import NAME_ATTRIBUTES
from multifocal.problem.node_values import node_attribute, node_values
from multifocal.problem.problem import Problem

Labels: TypeAlias = str | bool | Mapping[Any, Any] | Iterable[Any] | Callable[[Any], Any] | None

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def node_labels(problem: Problem, label: Labels) -> list[str] | None:
    """Return the text for each node, or None for no labels."""
    if label is False:
        return None
    values: Sequence[Any]
    if label is None or label is True:
        values = usual_names(problem, problem.nodes.names)
    elif callable(label):
        values = [label(node) for node in problem.nodes.labels]
    else:
        values = node_values(problem, label, "label")
    texts = ["" if value is None else str(value) for value in values]
    return texts if "".join(texts).isascii() else list(map(drawable, texts))


def drawable(value: object) -> str:
    """Return a value's text, without the lone surrogates that no font or file can hold."""
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", str(value))


def is_name(text: str) -> bool:
    return any(map(str.isalpha, text))


def checked_titles(title: str | Sequence[str] | bool | None, count: int) -> list[str | None]:
    """Return a title for each panel: None for the usual one, and empty for none."""
    if title is None or title is True:
        return [None] * count
    if title is False or isinstance(title, str):
        return [drawable(title or "")] * count
    if len(title) != count:
        raise ValueError(f"title has {len(title)} items for {count} panels")
    return [drawable(item) for item in title]


def usual_names(problem: Problem, names: Sequence[Any]) -> Sequence[Any]:
    """Nodes that are mere numbers go by their ``label`` or ``name``, where they have one."""
    if len(names) and isinstance(names[0], Integral):
        for attribute in NAME_ATTRIBUTES:
            if (values := node_attribute(problem, attribute)) is not None:
                pairs = zip(values, names, strict=True)
                return [name if value is None else value for value, name in pairs]
    return names
