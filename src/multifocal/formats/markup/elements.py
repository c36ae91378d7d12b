"""What the three readers share: a file's nodes and links, and XML's typed values."""

from __future__ import annotations

import io
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse

Data = dict[str, Any]
#: Whether an element starts or ends, and the element, whose tag has lost its namespace.
Events = Iterator[tuple[str, Element]]


class Link(NamedTuple):
    source: Hashable
    target: Hashable
    is_arc: bool
    id: Hashable
    data: Data


@dataclass
class Marked:
    graph: Data = field(default_factory=dict)
    nodes: dict[Hashable, Data] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    #: The direction of a link that states none.
    directed: bool = False


def xml_events(content: str | bytes, root: str) -> Events:
    """Parse as a stream. Programs differ in their namespaces, but not in the names within."""
    file: Any = io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)
    events = iterparse(file, ("start", "end"))
    if (first := _local(next(events)[1].tag)) != root:
        raise ValueError(f"it holds <{first}>, not <{root}>")
    for event, element in events:
        if event == "start":
            element.tag = _local(element.tag)
        yield event, element


@lru_cache
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def required(element: Element, name: str) -> str:
    if (value := element.get(name)) is None:
        raise ValueError(f"<{element.tag}> has no {name}: {element.attrib}")
    return value


def number(text: str) -> int | float:
    return int(text) if text.lstrip("+-").isdecimal() else float(text)


def boolean(text: str) -> bool:
    if (word := text.strip().lower()) not in ("true", "1", "false", "0"):
        raise ValueError(f"{text!r} is neither true nor false")
    return word in ("true", "1")


_TYPES: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("int", "integer", "long", "short", "byte", "biginteger"), number),
    **dict.fromkeys(("float", "double", "bigdecimal"), float),
    "boolean": boolean,
}


class Key(NamedTuple):
    """An attribute, as a file declares it."""

    name: str
    type: str

    def read(self, text: str) -> Data:
        """Return the attribute with its value. An empty number is none."""
        if (convert := _TYPES.get(self.type)) is None:
            return {self.name: text}
        try:
            return {self.name: convert(text)} if text.strip() else {}
        except ValueError:
            raise ValueError(f"{self.name!r} is of type {self.type}, but has {text!r}") from None


class Keys(dict[str, Key]):
    def __missing__(self, id_: str) -> Key:
        raise ValueError(f"the attribute {id_!r} is used, but not declared")
