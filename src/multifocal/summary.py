"""A result in a few lines, as a notebook's table, and as a pandas table."""

from __future__ import annotations

import math
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from multifocal.core.markov_time import node_times

if TYPE_CHECKING:
    import pandas as pd

    from multifocal.communities import Communities

COMMUNITIES_SHOWN = 8
NODES_SHOWN = 4
LONGEST_LABEL = 40


def text(result: Communities, auto: bool) -> str:
    """Describe a result and what was assumed."""
    facts = _facts(result, auto)
    return "\n".join([_headline(result), *(f"  {name + ':':12}{fact}" for name, fact in facts)])


def html(result: Communities, auto: bool) -> str:
    """Describe a result, what was assumed, and its largest communities."""
    left = ' style="text-align:left"'
    facts = "".join(
        f"<tr><th{left}>{name}</th><td{left}>{_as_text(fact)}</td></tr>"
        for name, fact in _facts(result, auto)
    )
    rows = "".join(
        f"<tr><th>{number}</th><td>{size:,}</td><td>{flow:.1%}</td>"
        f"<td{left}>{_as_text(members)}</td></tr>"
        for number, (size, flow, members) in enumerate(_largest(result))
    )
    if len(result) > COMMUNITIES_SHOWN:
        rows += f'<tr><td colspan="4"{left}>and {len(result) - COMMUNITIES_SHOWN:,} more</td></tr>'
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{_headline(result)}</strong></p><table>{facts}</table>"
        "<table><thead><tr><th>community</th><th>nodes</th><th>flow</th>"
        f"<th{left}>most visited</th></tr></thead><tbody>{rows}</tbody></table></div>"
    )


def table(result: Communities) -> pd.DataFrame:
    """Return a row for each node."""
    try:
        import pandas as pd
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("to_pandas needs pandas: pip install pandas") from error

    prepared = result.prepared
    nodes, is_feature = prepared.edges.nodes, prepared.edges.is_feature
    columns: dict[str, Any] = {} if nodes.names is None else {"name": list(nodes.names)}
    columns |= {
        "community": result.community_of.astype(np.int64),
        "path": result.paths,
        "flow": prepared.node_flow,
        "time": _local_times(result),
        "feature": False if is_feature is None else is_feature,
    }
    # Left to itself, pandas turns the integers among mixed numbers into floats.
    mixed = not isinstance(nodes.labels, range) and len(set(map(type, nodes.labels))) > 1
    labels: Any = nodes.labels
    dtype: Any = object if mixed else None
    index = pd.Index(labels, dtype, name="node", tupleize_cols=False)
    return pd.DataFrame(columns, index)


def _headline(result: Communities) -> str:
    headline = communities(len(result))
    headline += f" of {counted(len(result.community_of), 'node')}"
    if result.depth > 1:
        level = result.depth if result.level == -1 else min(result.level, result.depth)
        headline += f", at level {level} of {result.depth}"
    return headline


def _facts(result: Communities, auto: bool) -> list[tuple[str, str]]:
    savings = round(result.savings, 3)
    comparison = f"{abs(savings):.1%} {'below' if savings >= 0 else 'above'}"
    bits = f"{result.codelength:.4f} bits, {comparison} one level's"
    facts = [
        ("codelength", f"{bits} {result.one_level_codelength:.4f}"),
        ("network", _network(result)),
        ("damping", _damping(result.damping, auto)),
        ("time", _times(result)),
    ]
    if len(result) == 1 and len(result.community_of) > 2:
        facts.append(("next", "to look for finer structure, try a shorter markov_time, or sweep"))
    return facts


def _network(result: Communities) -> str:
    edges, model = result.prepared.edges, result.prepared.model
    parts = [
        counted(len(result.prepared.network.source), "link"),
        f"directed (teleportation {model.teleportation_probability:g})"
        if edges.directed
        else "undirected",
        f"weights from {edges.weighted_by}" if edges.weighted_by else "unweighted",
        "no features"
        if edges.is_feature is None
        else counted(int(edges.is_feature.sum()), "feature"),
    ]
    return ", ".join(parts if model.self_loops else [*parts, "self-loops dropped"])


def _damping(damping: float, auto: bool) -> str:
    shown = "infinite (constant Markov time)" if damping == math.inf else f"{damping:g}"
    if auto and damping > 1:
        return f"{shown}, raised from 1, which would blur this network's communities"
    return f"{shown}, chosen automatically" if auto else shown


def _times(result: Communities) -> str:
    times = _local_times(result)
    if not len(times) or times.min() == times.max():
        return f"{result.markov_time:g} everywhere"
    # The core's order settles a tie, so that it doesn't depend on how the graph was built.
    prepared = result.prepared
    place = prepared.places[prepared.walk.node_flow.argmax()]
    baseline = prepared.edges.nodes.show(int(place))
    return f"from {times.min():.3g} to {times.max():.3g}; node {baseline} sets the baseline"


def _local_times(result: Communities) -> Any:
    prepared = result.prepared
    return prepared.to_graph_order(node_times(prepared.walk, result.damping, result.markov_time))


def _largest(result: Communities) -> list[tuple[int, float, str]]:
    """Return the size, flow and most visited nodes of the first communities."""
    prepared, rows = result.prepared, []
    node_flow = prepared.node_flow
    for number in range(min(len(result), COMMUNITIES_SHOWN)):
        members = np.flatnonzero(result.community_of == number)
        flow = node_flow[members]
        first = members[np.argsort(-flow, kind="stable")[:NODES_SHOWN]].tolist()
        names = [_shortened(str(prepared.names[place])) for place in first]
        more = ["…"] if len(members) > NODES_SHOWN else []
        rows.append((len(members), float(flow.sum()), ", ".join(names + more)))
    return rows


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"


def _as_text(words: str) -> str:
    # A dollar sign alone in its element can't pair up with another to open mathematics.
    return escape(words).replace("$", "<span>$</span>")


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def communities(number: int) -> str:
    return counted(number, "community", "communities")
