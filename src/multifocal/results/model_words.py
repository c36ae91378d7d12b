"""A problem's model in words, for the summary."""

from __future__ import annotations

import numpy as np

from multifocal.problem.problem import Problem


def direction(problem: Problem) -> str:
    model = problem.model
    if not problem.edges.directed:
        return "undirected"
    if model["regularized"] or model["teleportation"] == "none":
        return "directed"
    return f"directed (teleportation {model['teleportation_probability']:g})"


def weights(problem: Problem) -> str:
    if problem.edges.weighted_by:
        return f"weights from {problem.edges.weighted_by}"
    if np.count_nonzero(problem.link_of_edge >= 0) > problem.network.num_links:
        return f"weights from repeated {'rows' if problem.edges.kind == 'table' else 'links'}"
    return "unweighted"


def model_terms(problem: Problem) -> list[str]:
    """Name what sets the model apart from the ordinary one."""
    model, states, terms = problem.model, problem.states, []
    if states is not None and states.layers is not None:
        count, limit = len(states.layers), model["relax_limit"]
        terms.append(
            f"{count:,} layer{'s' * (count != 1)}, relax rate {model['relax_rate']:g} "
            f"by {model['relax_by']}"
        )
        if isinstance(limit, tuple):
            terms[-1] += f", at most {limit[0]:,} back and {limit[1]:,} forward"
    elif states is not None:
        terms.append("states, which share their node's codeword within a community")
    if model["regularized"]:
        terms.append(f"regularized at strength {model['regularized']:g}")
    if model["teleportation"] != "unrecorded":
        terms.append("no teleportation" if model["teleportation"] == "none" else "recorded jumps")
    if problem.teleport_to is not None:
        terms.append("jumps land by teleport_to")
    if problem.metadata is not None:
        count = int(problem.metadata.max()) + 1
        categories = "1 category" if count == 1 else f"{count:,} categories"
        terms.append(f"metadata in {categories}, at rate {model['metadata_rate']:g}")
    return terms
