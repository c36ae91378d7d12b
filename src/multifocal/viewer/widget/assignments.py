"""No change to a widget goes unheard: neither one within a list, nor one under a wrong name."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import traitlets


class KnownNames(traitlets.HasTraits):
    """Refuses to set an attribute that the widget doesn't have, which would change nothing."""

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            known = [trait for trait in self.trait_names() if not trait.startswith("_")]
            close = difflib.get_close_matches(name, known, n=1, cutoff=0.7)
            advice = f"Did you mean {close[0]!r}?" if close else "Pass options when you make it."
            raise AttributeError(f"a {type(self).__name__} has no {name!r} to set. {advice}")
        super().__setattr__(name, value)


class NodeList(list[Hashable]):
    """A trait's list of nodes. To change it in place is as good as to set the trait."""

    def __init__(
        self,
        owner: traitlets.HasTraits,
        name: str,
        check: Callable[[Any], Iterable[Hashable]],
        nodes: Any,
    ) -> None:
        super().__init__(check(nodes))
        self._owner, self._name, self._check = owner, name, check

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def _change(self, method: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        if getattr(self._owner, self._name) is not self:  # an earlier value, which the user kept
            return method(self, *arguments, **options)
        old, new = list(self), list(self)
        returned = method(new, *arguments, **options)
        list.__setitem__(self, slice(None), self._check(new))
        if self != old:
            change = {"name": self._name, "old": old, "new": self, "owner": self._owner}
            self._owner.notify_change(traitlets.Bunch(change, type="change"))
        return self if returned is new else returned


def _heard(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *arguments, **options: self._change(method, *arguments, **options)


for _name in (
    *("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"),
    *("__delitem__", "__iadd__", "__imul__", "__setitem__"),
):
    setattr(NodeList, _name, _heard(getattr(list, _name)))
