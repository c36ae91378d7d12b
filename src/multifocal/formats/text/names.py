"""Nodes' names: in quotes, as Pajek and Infomap have them, and as a graph's keys."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Hashable, Sequence

# Neither program escapes anything, but Pajek spells any character as "&#34;".
_SPELLED = re.compile(r"&#([0-9]{1,7});")
_UNSAFE = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|&(?=#[0-9]{1,7};)')


def escaped(name: str) -> str:
    """Make a name safe between quotes on one line."""
    return _UNSAFE.sub(lambda match: f"&#{ord(match[0])};", name)


def unescaped(name: str) -> str:
    return _SPELLED.sub(_character, name) if "&#" in name else name


def node_keys(ids: Sequence[Hashable], names: Sequence[Hashable | None]) -> list[Hashable]:
    """Key nodes by name, by id where they have none, and as "name (id)" where they share one."""
    keys = [id_ if name is None else name for id_, name in zip(ids, names, strict=True)]
    uses = Counter(keys)
    if len(uses) < len(keys):
        for place, (id_, name) in enumerate(zip(ids, names, strict=True)):
            if name is not None and uses[name] > 1:
                key = f"{name} ({id_})"
                while key in uses:
                    key += f" ({id_})"
                uses[key] = 1
                keys[place] = key
    return keys


def _character(match: re.Match[str]) -> str:
    code = int(match[1])
    return chr(code) if code <= sys.maxunicode else match[0]
