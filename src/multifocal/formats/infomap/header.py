"""The comments at the top of our files in Infomap's formats."""

from __future__ import annotations

import math
from collections.abc import Iterator

from multifocal.formats.partition_rows import FORMAT_VERSION, Rows
from multifocal.formats.text.names import escaped
from multifocal.results.communities import Communities
from multifocal.results.model_words import model_terms

VERSION_LINE = "# multifocal format "
ORDER_LINE = "# node order "
#: Network Navigator fails on a name that is empty.
NO_NAME = " "
TEXT_LABELS_LINE = "# labels are text"
VERTEX_IDS_LINE = "# ids are places in that order, from 0"
STATE_NAMES_LINE = "# names are those of the states"
#: Before the id and the label of a layer whose label is no id.
LAYER_LINE = "# layer "
#: Infomap's own words.
STATE_LINE, PHYSICAL_LINE = "# state level", "# physical level"


def is_of_first_release(rows: Rows) -> bool:
    """Tell whether 0.1.0 wrote a file. It had no `NO_NAME`, and no `VERTEX_IDS_LINE`."""
    return any(comment.startswith(VERSION_LINE) for comment in rows.comments[:1])


def header(result: Communities, depth: int, top_modules: int, bits: float) -> Iterator[str]:
    problem = result.found.problem
    model, edges, one_level = problem.model, problem.edges, result.one_level_codelength
    # Infomap's parser takes the first two lines for a version and a command line.
    yield f"# v{FORMAT_VERSION}.0.0 of multifocal's format"
    yield f"{VERSION_LINE}{FORMAT_VERSION}, encoding: utf-8"
    yield f"# partitioned into {depth + 1} levels with {top_modules} top modules"
    yield f"# codelength {bits!r} bits"
    yield f"# relative codelength savings {100 * (1 - bits / one_level) if one_level else 0:g}%"
    direction = "directed" if edges.directed else "undirected"
    yield f"# flow model {'rawdir' if model['teleportation'] == 'none' else direction}"
    may_teleport = edges.directed or problem.walk.jumps is not None
    if may_teleport and not model["regularized"] and model["teleportation"] != "none":
        yield f"# teleportation probability {model['teleportation_probability']!r}"
    yield f"# markov time {result.markov_time!r}"
    if math.isinf(result.damping):
        yield "# variable markov time off"
    else:
        yield f"# variable markov time with damping {result.damping!r}"
    yield f"# weights {escaped(edges.weighted_by or 'none')}"
    yield f"# self-links {'kept' if model['self_loops'] else 'dropped'}"
    if edges.is_feature is not None:
        yield f"# bipartite with {edges.is_feature.sum()} features"
    yield from (f"# with {term}" for term in model_terms(problem))
