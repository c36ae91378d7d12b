"""A result in a few lines, and as a notebook's table."""

from __future__ import annotations

import math
from html import escape

import numpy as np

from multifocal.core.network import Network
from multifocal.core.search.scale import GIANT_SHARE
from multifocal.results.found import Found
from multifocal.results.model_words import direction, model_terms, weights
from multifocal.results.table import leading_nodes

COMMUNITIES_SHOWN = 8
NODES_SHOWN = 4
LONGEST_LABEL = 40
#: A network is dense above this share of all pairs, and this mean degree.
DENSE_SHARE, DENSE_DEGREE = 0.1, 30
_TIME_REASONS = {
    "given": "",
    "auto": "markov_time={:.3g}, the scale that stands out: ",
    "default": "markov_time={:.3g}, as no scale stands out: ",
    "count": "markov_time={:.3g}, for num_communities: ",
}


def text(found: Found) -> str:
    """Describe a result and what was assumed."""
    facts = _facts(found)
    return "\n".join([_headline(found), *(f"  {name + ':':12}{fact}" for name, fact in facts)])


def html(found: Found) -> str:
    """Describe a result, what was assumed, and its largest communities."""
    left = ' style="text-align:left"'
    facts = "".join(
        f"<tr><th{left}>{name}</th><td{left}>{_as_text(fact)}</td></tr>"
        for name, fact in _facts(found)
    )
    rows = "".join(
        f"<tr><th>{number}</th><td>{size:,}</td><td>{flow:.1%}</td>"
        f"<td{left}>{_as_text(members)}</td></tr>"
        for number, (size, flow, members) in enumerate(_largest(found))
    )
    if found.count > COMMUNITIES_SHOWN:
        rows += f'<tr><td colspan="4"{left}>and {found.count - COMMUNITIES_SHOWN:,} more</td></tr>'
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{_headline(found)}</strong></p><table>{facts}</table>"
        "<table><thead><tr><th>community</th><th>nodes</th><th>flow</th>"
        f"<th{left}>most visited</th></tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _headline(found: Found) -> str:
    singles = _singles(found)
    if 0 < singles < found.count:
        single = "single node" if found.problem.states is None else "single state"
        headline = f"{communities(found.count - singles)} and {counted(singles, single)},"
    else:
        headline = communities(found.count)
    if (states := found.problem.states) is not None:
        headline += f" of {counted(len(found.community), 'state')}"
    headline += f" of {counted(len(found.community if states is None else states.nodes), 'node')}"
    if found.depth > 1:
        level = found.depth if found.level == -1 else min(found.level, found.depth)
        headline += f", at level {level} of {found.depth}"
    return headline


def _facts(found: Found) -> list[tuple[str, str]]:
    savings = round(found.savings, 3)
    comparison = f"{abs(savings):.1%} {'below' if savings >= 0 else 'above'}"
    bits = f"{found.codelength:.4f} bits, {comparison} one level's"
    facts = [
        ("codelength", f"{bits} {found.one_level_codelength:.4f}"),
        ("network", _network(found)),
        *([("model", "; ".join(terms))] if (terms := model_terms(found.problem)) else []),
        ("damping", _damping(found.task.damping, found.task.reasons.damping != "given")),
        (
            "time",
            _TIME_REASONS[found.task.reasons.markov_time].format(found.task.markov_time)
            + _times(found),
        ),
    ]
    return facts + _verdict(found)


def _singles(found: Found) -> int:
    return int(np.count_nonzero(np.bincount(found.community) == 1))


def _verdict(found: Found) -> list[tuple[str, str]]:
    """Say so where a result has no structure, and what may find some."""
    task, walk = found.task, found.problem.walk
    flow = np.bincount(found.community, walk.node_flow)
    is_whole = flow.max(initial=0) >= GIANT_SHARE and np.count_nonzero(walk.node_flow) > 2
    if task.reasons.markov_time == "count":
        return []
    if task.reasons.damping == "chance" and task.reasons.markov_time != "auto":
        chance = "the network compresses no better than a random one with its degrees"
        return [("structure", f"no structure was found: {chance}")]
    if not is_whole:
        return []
    if task.markov_time > 1:
        advice = "try a shorter markov_time, or markov_time='auto'"
    elif _is_dense(walk.network):
        advice = (
            "the walker gets everywhere in a step. Link each node only to the 15 or so that are "
            "most like it, such as with sklearn.neighbors.kneighbors_graph, and search that graph"
        )
    elif task.reasons.markov_time == "default":
        advice = "no other time shows any either; num_communities= divides the network regardless"
    elif task.damping < math.inf and task.reasons.damping == "given":
        advice = "try damping='auto', and markov_time='auto' to look at shorter times"
    else:
        advice = "markov_time='auto' looks for it at shorter times"
    return [("structure", "no structure was found at this time"), ("next", advice)]


def _is_dense(network: Network) -> bool:
    size = network.num_nodes
    pairs = size * (size - 1) // (1 if network.directed else 2)
    if network.is_feature is not None:
        features = int(network.is_feature.sum())
        pairs = features * (size - features)
    return network.num_links > max(DENSE_SHARE * pairs, DENSE_DEGREE * size / 2)


def _network(found: Found) -> str:
    edges, model = found.problem.edges, found.problem.model
    parts = [
        counted(len(found.problem.network.source), "link"),
        direction(found.problem),
        weights(found.problem),
        "no features"
        if edges.is_feature is None
        else counted(int(edges.is_feature.sum()), "feature"),
    ]
    return ", ".join(parts if model["self_loops"] else [*parts, "self-loops dropped"])


def _damping(damping: float, auto: bool) -> str:
    shown = "infinite (constant Markov time)" if damping == math.inf else f"{damping:g}"
    if auto and damping > 1:
        return f"{shown}, raised from 1, which would blur this network's communities"
    return f"{shown}, chosen automatically" if auto else shown


def _times(found: Found) -> str:
    times = found.times.node
    if not len(times) or times.min() == times.max():
        return f"{found.task.markov_time:.3g} everywhere"
    baseline = found.problem.nodes.show(int(found.problem.walk.node_flow.argmax()))
    return f"from {times.min():.3g} to {times.max():.3g}; node {baseline} sets the baseline"


def _largest(found: Found) -> list[tuple[int, float, str]]:
    """Return the size, flow and most visited nodes of the first communities."""
    sizes = np.bincount(found.community).tolist()[:COMMUNITIES_SHOWN]
    flows, rows = np.bincount(found.community, found.problem.walk.node_flow), []
    for number, nodes in enumerate(leading_nodes(found, NODES_SHOWN, len(sizes))):
        names = [_shortened(str(node)) for node in nodes]
        more = ["…"] if sizes[number] > len(nodes) else []
        rows.append((sizes[number], float(flows[number]), ", ".join(names + more)))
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
