"""AnnData: the graph of neighbours comes from ``obsp``, and the communities go to ``obs``."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import Columns, Nodes, listing
from multifocal.adapters.matrix import MatrixAdapter
from multifocal.checks import is_missing

NEIGHBOURS = "connectivities"
EMBEDDING = "X_umap"
_AXES = ("x", "y")


class AnnDataAdapter(MatrixAdapter):
    is_writable = True

    def nodes(self) -> Nodes:
        names = self.graph.obs_names
        if names.has_duplicates:
            raise ValueError(
                f"more than one observation is named {names[names.duplicated()][0]!r}. "
                "Call adata.obs_names_make_unique() first."
            )
        return Nodes(tuple(names.tolist()))

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        obs, obsm = self.graph.obs, self.graph.obsm
        if attribute in _AXES and EMBEDDING in obsm:
            values = np.asarray(obsm[EMBEDDING])[:, _AXES.index(attribute)]
        elif attribute in obs:
            values = obs[attribute]
        elif attribute in obsm:  # another embedding, for pos=
            values = np.asarray(obsm[attribute])[:, :2]
        else:
            return {}
        pairs = zip(obs.index.tolist(), values.tolist(), strict=True)
        return {node: value for node, value in pairs if not is_missing(value)}

    def node_attributes(self) -> set[Hashable]:
        return {*self.graph.obs.columns, *(_AXES if EMBEDDING in self.graph.obsm else ())}

    @contextmanager
    def writing(self, on_nodes: Columns, on_edges: Columns) -> Iterator[None]:
        """Set all columns at once. Links have no attributes here, so theirs are left out."""
        categorical = sys.modules["pandas"].Categorical
        columns = {
            name: values if values and isinstance(values[0], float) else categorical(values)
            for name, values in on_nodes.items()
        }
        before = self.graph.obs
        self.graph.obs = before.assign(**columns)
        try:
            yield
        except BaseException:
            self.graph.obs = before
            raise

    def _side(self, features: object) -> None:
        """The matrix is never a bipartite table, so `features` may name a column of ``obs``."""

    def _check_shape(self, is_table: bool) -> None:
        if NEIGHBOURS not in self.graph.obsp:
            raise ValueError(
                f"the AnnData has no obsp[{NEIGHBOURS!r}]. Run scanpy.pp.neighbors first, or copy "
                f"another graph there. Its obsp has: {listing(self.graph.obsp)}"
            )

    def _square(self) -> tuple[Any, Sequence[Hashable]]:
        return self.graph.obsp[NEIGHBOURS], self.nodes().labels
