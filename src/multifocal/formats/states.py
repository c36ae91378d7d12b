"""A result's states as files have them: by physical node and by layer, each with an id."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from multifocal.adapters.categories import Categories
from multifocal.adapters.known_attributes import (
    FILE_LAYER_ID,
    FILE_NODE_ID,
    IDS_KEY,
    LAYER,
    PHYSICAL,
)
from multifocal.core.arrays import Indices
from multifocal.formats.node_ids import NodeIds, is_integer, node_ids
from multifocal.problem.problem import Problem


class Groups(NamedTuple):
    """The physical nodes or the layers."""

    labels: Sequence[Hashable]
    #: Each state's place among them, in the inner order.
    places: Indices
    #: Their ids in the file that the graph came from.
    file_ids: list[Any] | None = None

    def spread(self, values: Sequence[Any]) -> list[Any]:
        """Give each state its group's value."""
        return list(map(values.__getitem__, self.places.tolist()))

    def numbering(self) -> NodeIds:
        return node_ids(self.labels, self.file_ids)


def groups_of(problem: Problem) -> dict[str, Groups]:
    """Return the physical nodes and the layers, as far as there are any."""
    if (states := problem.states) is None:
        return {}
    labels, column = problem.nodes.labels, problem.attributes.column
    nodes = Groups(states.nodes, states.physical)
    ids = column(FILE_NODE_ID if states.layer is None else IDS_KEY, labels) or ()
    of_nodes = sorted(
        dict.fromkeys(zip(states.physical.tolist(), ids, strict=False)), key=itemgetter(0)
    )
    if len(of_nodes) == len(states.nodes):  # physical= may have named other nodes than the file's
        nodes = nodes._replace(file_ids=[id_ for _, id_ in of_nodes])
    if states.layers is not None and states.layer is not None:
        return {PHYSICAL: nodes, LAYER: Groups(states.layers, states.layer)}
    layers = column(FILE_LAYER_ID, labels)
    if layers and nodes.file_ids and all(map(is_integer, layers)):
        return {PHYSICAL: nodes, LAYER: Groups(*Categories.of(layers, LAYER).sorted())}
    return {PHYSICAL: nodes}


def labels_by_state(problem: Problem) -> dict[str, list[Hashable]]:
    """Return each state's physical node and layer, in the graph's order."""
    return {
        name: list(map(labels.__getitem__, problem.nodes.outward(places).tolist()))
        for name, (labels, places, _) in groups_of(problem).items()
    }
