"""The features that mark each community: the indicator value of Dufrêne and Legendre (1997)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from multifocal.results.columns import as_index, import_pandas
from multifocal.results.found import Found

if TYPE_CHECKING:
    import pandas as pd


def indicators(found: Found, most: int) -> pd.DataFrame:
    network, community = found.problem.network, found.community
    is_feature = network.is_feature
    if is_feature is None:
        raise ValueError(
            "indicators are the features of a bipartite network, but this result has none: "
            "search with features="
        )
    is_reversed = is_feature[network.source]
    site = np.where(is_reversed, network.target, network.source)
    feature = np.where(is_reversed, network.source, network.target)
    # As the parts of a complex number, the weights and the links add up together.
    both = network.weight + 1j, (community[site], feature)
    cells = sparse.csr_array(both, shape=(found.count, network.num_nodes)).tocoo()
    means = cells.data / np.bincount(community, ~is_feature)[cells.row]
    abundance, fidelity = np.maximum(means.real, np.finfo(float).tiny), means.imag
    score = abundance / np.bincount(cells.col, abundance)[cells.col] * fidelity

    order = np.lexsort((-abundance, -score.astype(np.float32), cells.row))
    rank = np.arange(len(order)) - np.searchsorted(cells.row, cells.row[order])
    kept, names = order[rank < most], found.problem.nodes.names
    columns = {
        "community": cells.row[kept].astype(np.int64),
        "feature": as_index([names[node] for node in cells.col[kept].tolist()]),
        "score": score[kept],
    }
    return import_pandas().DataFrame(columns)
