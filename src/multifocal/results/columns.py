"""A solution's values for each node in the graph's own order: the way out to the user."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from multifocal.core.arrays import Floats, Indices
from multifocal.results.flow import read_only
from multifocal.results.found import Found
from multifocal.results.levels import as_tuples, written_paths

if TYPE_CHECKING:
    import pandas as pd


class NodeColumns:
    def __init__(self, found: Found) -> None:
        self.found = found
        self.nodes = found.problem.edges.nodes
        self._outward = found.problem.nodes.outward

    @cached_property
    def community(self) -> Indices:
        return read_only(self._outward(self.found.community).view())

    @cached_property
    def finest(self) -> Indices:
        return self._outward(self.found.tree.module_of)

    @cached_property
    def flow(self) -> Floats:
        return self._outward(self.found.problem.walk.node_flow)

    @cached_property
    def time(self) -> Floats:
        return self._outward(self.found.times.node)

    @cached_property
    def paths(self) -> list[tuple[int, ...]]:
        return self._of_modules(as_tuples(self.found.module_paths))

    def path_strings(self) -> list[str]:
        """The paths as they are written to a graph, such as ``"0:2:1"``."""
        return self._of_modules(written_paths(self.found.module_paths))

    def to_pandas(self) -> pd.DataFrame:
        pd = import_pandas()
        nodes, is_feature = self.nodes, self.found.problem.edges.is_feature
        columns: dict[str, Any] = {} if nodes.names is None else {"name": list(nodes.names)}
        if (states := self.found.problem.states) is not None:
            columns["physical"] = self._labels_at(states.nodes, states.physical)
            if states.layers is not None and states.layer is not None:
                columns["layer"] = self._labels_at(states.layers, states.layer)
        columns |= {
            "community": self.community.astype(np.int64),
            "path": self.paths,
            "flow": self.flow,
            "time": self.time,
            "feature": False if is_feature is None else is_feature,
        }
        return pd.DataFrame(columns, as_index(nodes.labels).rename("node"))

    def _labels_at(self, labels: Sequence[Any], places: Indices) -> pd.Index:
        return as_index(labels).take(self._outward(places))

    def _of_modules(self, values: list[Any]) -> list[Any]:
        """Give each node its finest module's value."""
        of_nodes: list[Any] = np.fromiter(values, object, len(values))[self.finest].tolist()
        return of_nodes


def as_index(labels: Sequence[Any]) -> pd.Index:
    """Left to itself, pandas splits tuples, and turns the integers among floats into floats."""
    mixed = not isinstance(labels, range) and len(set(map(type, labels))) > 1
    listed = labels if isinstance(labels, range) else list(labels)
    return import_pandas().Index(listed, object if mixed else None, tupleize_cols=False)


def import_pandas() -> Any:
    try:
        import pandas as pd
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("a table needs pandas: pip install pandas") from error
    return pd
