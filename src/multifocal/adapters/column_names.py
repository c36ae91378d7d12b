"""What people call the columns of a table of links."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Sequence

_NAMES = {
    "source": "source src from origin orig sender citing ego exporter "
    "desde origen fuente origem von quelle origine da fran fra kalla van bron",
    "target": "target tgt trg dst dest destination to receiver recipient cited alter importer "
    "hasta destino para nach ziel cible vers destinazione till til mal naar doel",
    "weight": "weight weights wt w peso poids gewicht vikt vekt",
    # These mean the weight only where no column has one of the names above.
    "strength": "value strength count frequency freq flow score n",
    "directed": "directed",
    "type": "type",
}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
_AFFIXES = re.compile(r"(?:node|vertex|edge|link|id)?(.+?)(?:node|vertex)?(?:id|name|label)?")
_LAYER = re.compile(r"(source|target|from|to)?layer(id|from|to|\d)?")

_PAIRS = {
    ("source", "sink"),
    ("u", "v"),
    ("i", "j"),
    ("head", "tail"),
    ("start", "end"),
    ("parent", "child"),
}
_NODE_WORDS = ("id", "node", "vertex")
# As in "gene1", "gene_1_id" and "geneA".
_MARKED = re.compile(r"(.*?[^\W\d_])[ _.-]?([123])([ _.-]?[^\W\d_]+)?|(.+?)[ _.-]?([abcijk])")
_NEXT = {"1": "2", "2": "3", "a": "b", "b": "c", "i": "j", "j": "k"}
_LONGEST = 40


def role_of(name: Hashable) -> str | None:
    """Say what a column of this name holds, whatever its case, accents and punctuation."""
    plain = _plain(name)
    if _LAYER.fullmatch(plain):
        return "layer"
    core = match[1] if (match := _AFFIXES.fullmatch(plain)) else plain
    return _ROLE_OF.get(plain) or _ROLE_OF.get(core)


def is_layer_of_one_end(name: Hashable) -> bool:
    """Recognize such names as "source_layer" and "layer2"."""
    return role_of(name) == "layer" and _plain(name) not in ("layer", "layerid")


def evident_pair(names: Sequence[Hashable]) -> tuple[int, int] | None:
    """Find the one pair of columns, such as "gene1" and "gene2", that must be the ends."""
    plain, marked = list(map(_plain, names)), list(map(_marked, names))
    pairs = []
    # Further on, a pair says something about the ends, as in "person,friend,age1,age2".
    unknown = [c for c, name in enumerate(plain) if name and not name.startswith("unnamed")]
    for first in [c for c in unknown if role_of(names[c]) in (None, "source")][:2]:
        pairs += [(first, c) for c, name in enumerate(plain) if (plain[first], name) in _PAIRS]
        stem, mark = marked[first]
        if stem and not role_of(stem) and mark in "1ai" and (stem, _NEXT[mark]) in marked:
            second = marked.index((stem, _NEXT[mark]))
            is_series = (stem, _NEXT[_NEXT[mark]]) in marked
            # In "lat1,lat2,city1,city2", the order doesn't tell which pair is meant.
            has_rivals = sum(m == mark and (s, _NEXT[m]) in marked for s, m in marked) > 1
            if not is_series and (stem in _NODE_WORDS or not has_rivals):
                pairs.append((first, second))
    return pairs[0] if len(pairs) == 1 else None


def are_numbered(names: Sequence[Hashable]) -> bool:
    """Recognize the names that programs make up for columns: 0, 1, 2 or V1, V2, V3."""
    spelled = list(map(str, names))
    stem = spelled[0][:-1]
    return any(spelled == [f"{stem}{first + c}" for c in range(len(names))] for first in (0, 1))


def _marked(name: Hashable) -> tuple[str, str]:
    match = _MARKED.fullmatch(str(name).lower()) if _plain(name) else None
    if match is None:
        return "", ""
    return _plain((match[1] or match[4]) + (match[3] or "")), match[2] or match[5]


def _plain(name: Hashable) -> str:
    if not isinstance(name, str) or len(name) > _LONGEST:
        return ""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
