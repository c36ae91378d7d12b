"""What people call the columns of a link list."""

from __future__ import annotations

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SOURCES = _words(
    "source src from origin orig sender citing ego "
    "desde origen fuente origem von quelle origine da fran fra kalla van bron"
)
_TARGETS = _words(
    "target tgt trg dst dest destination to receiver recipient cited alter "
    "hasta destino para nach ziel cible vers destinazione till til mal naar doel"
)
_WEIGHTS = _words("weight weights wt w peso poids gewicht vikt vekt")
# These mean the weight only where no column has one of the names above.
_STRENGTHS = _words("value strength count frequency freq flow score n")
# Ends that don't say which is the source, and could as well be two nodes.
_PAIRS = {
    ("source", "sink"),
    ("u", "v"),
    ("i", "j"),
    ("head", "tail"),
    ("start", "end"),
    ("parent", "child"),
}

_AFFIXES = re.compile(r"(?:node|vertex|edge|link|id)?(.+?)(?:node|vertex)?(?:id|name|label)?")
_IDENTIFIER = re.compile(r"((?<![^\W_])|(?<=[a-z])(?=[A-Z]))(?i:id|name|code|label|node)(_|$)")


def role_of(name: str) -> str | None:
    """Say what a column of this name holds, whatever its case, accents and punctuation."""
    if len(name) > 40:
        return None
    plain = _plain(name)
    core = match[1] if (match := _AFFIXES.fullmatch(plain)) else plain
    if re.fullmatch(r"(source|target|from|to)?layer(id|from|to|\d)?", plain):
        return "layer"
    roles = {"source": _SOURCES, "target": _TARGETS, "weight": _WEIGHTS, "strength": _STRENGTHS}
    for role, names in roles.items():
        if plain in names or core in names:
            return role
    return core if core in ("type", "directed") else None


def could_name_ends(first: str, second: str) -> bool:
    """Tell whether these are a pair such as "gene1" and "gene2", or has a word such as "id"."""
    if _IDENTIFIER.search(first) or _IDENTIFIER.search(second):
        return True
    a, b = _plain(first), _plain(second)
    numbered = len(a) > 1 and a[:-1] == b[:-1] and a[-1] + b[-1] in ("12", "ab", "ij")
    return numbered or (a, b) in _PAIRS


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
