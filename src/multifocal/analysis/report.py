"""Analyses in a few lines, and as pandas tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from multifocal.summary import communities, counted

if TYPE_CHECKING:
    import pandas as pd

    from multifocal.analysis.stability import Significance
    from multifocal.analysis.sweeps import Sweep

AXIS_NAMES = {"markov_time": "Markov time", "damping": "damping"}


def sweep_text(sweep: Sweep) -> str:
    first, last = sweep[sweep.ascending[0]], sweep[sweep.ascending[-1]]
    name = AXIS_NAMES[sweep.axis]
    if sweep.axis == "damping":
        fixed = f"Markov time {first.markov_time:g}"
    else:
        fixed = f"damping {first.damping:g}"
    lines = [
        f"Sweep of {counted(len(sweep), name)} from {sweep.values.min():.3g} to "
        f"{sweep.values.max():.3g}, at {fixed}: {len(first):,} to {communities(len(last))}"
    ]
    for result, (low, high) in zip(sweep.robust, sweep.robust_ranges, strict=True):
        lines.append(f"  robust: {communities(len(result))}, at {name} {low:.3g} to {high:.3g}")
    if not sweep.robust:
        lines.append("  no solution is robust: choose with .closest(num_communities) or .view()")
    return "\n".join(lines)


def sweep_table(sweep: Sweep) -> pd.DataFrame:
    import pandas as pd

    robust = set(map(id, sweep.robust))
    columns = {
        "markov_time": [result.markov_time for result in sweep],
        "damping": [result.damping for result in sweep],
        "communities": [len(result) for result in sweep],
        "codelength": [result.codelength for result in sweep],
        "savings": [result.savings for result in sweep],
        "agreement": sweep.agreement,
        "robust": [id(result) in robust for result in sweep],
    }
    return pd.DataFrame(columns)


def significance_text(found: Significance) -> str:
    best = found.best
    flow = best.prepared.node_flow[found.places]
    share = (
        f", with {flow[found.in_core].sum() / flow.sum():.1%} of their flow" if flow.any() else ""
    )
    runs = counted(len(found.codelengths), "resampled run" if found.resampled else "run")
    lines = [
        f"Significance of {communities(len(best))} over {runs}, at threshold {found.threshold:g}",
        f"  cores: {found.in_core.sum():,} of {counted(len(flow), 'node')}{share}",
        f"  runs:  {found.mean_communities:.2f} communities on average, and a codelength with "
        f"coefficient of variation {found.codelength_cv:.2g}",
        f"  model: damping {best.damping:g}, Markov time {best.markov_time:g}",
    ]
    if len(best) == 1:
        lines.append("  One community says nothing of borders: try a shorter markov_time.")
    if found.unproven:
        lines.append(f"  A larger core was not ruled out for {communities(found.unproven)}.")
    return "\n".join(lines)
