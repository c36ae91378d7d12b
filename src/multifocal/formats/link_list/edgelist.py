"""What NetworkX's ``write_edgelist`` puts after a link: its attributes, as a Python dict."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from functools import partial

from multifocal.formats.text.rows import Separator

_LINK = re.compile(r"[^{]+?([ \t,;:|=>-]{1,4}|[^\w{])\{(?:['\"\d].*)?\}")
_NUMPY = r"(?:np\.\w+\()?([\d.e+-]++)\)?"


def delimiter_of(line: str) -> str | None:
    """Return what stands between the cells, if this line is a link with its attributes."""
    if (match := _LINK.fullmatch(line[:10_000])) is None:
        return None
    ends, marks = line[: match.end(1)], match[1]
    endings = [marks[start:] for start in range(len(marks))]
    return next((each for each in endings if ends.count(each) == 2), marks[-1])


def weights_for_dicts(delimiter: str, key: str) -> tuple[Separator, Callable[[str], str]]:
    """Return a separator, and what turns the lines into rows of ends and perhaps a weight."""
    before = re.escape(delimiter)
    simple = re.compile(rf"\{{(?<={before}\{{)(?:{re.escape(repr(key))}: {_NUMPY})?\}}$", re.M)
    others = re.compile(rf"\{{(?<={before}\{{).*\}}(?= *$)", re.M)
    separator = "\t" if len(delimiter) > 1 else delimiter

    def rewrite(text: str) -> str:
        text = others.sub(partial(_weight_in, key), "".join(filter(None, simple.split(text))))
        return text.replace(delimiter, separator)

    return None if separator == " " else separator, rewrite


def _weight_in(key: str, attributes: re.Match[str]) -> str:
    """Only the weight must be a plain value. What isn't one is left to be refused as a weight."""
    try:
        tree = ast.parse(attributes[0][:10_000], mode="eval").body
        if not isinstance(tree, ast.Dict):
            return "{...}"
        pairs = zip(tree.keys, tree.values, strict=True)
        values = [ast.unparse(v) for k, v in pairs if getattr(k, "value", None) == key]
    except (ValueError, SyntaxError, RecursionError, MemoryError):
        return "{...}"
    if not values:
        return ""
    return number[1] if (number := re.fullmatch(f"'?{_NUMPY}'?", values[0])) else "{...}"
