"""Flow-based community detection with variable Markov time.

Importing the package gives NetworkX and igraph graphs the method ``community_vmt``.

Examples
--------
>>> import networkx as nx
>>> import multifocal as mf
>>> G = nx.barbell_graph(4, 0)
>>> list(G.community_vmt())
[{0, 1, 2, 3}, {4, 5, 6, 7}]
>>> G.nodes[7]["community_vmt"]
1
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wrapt import register_post_import_hook

from multifocal import storage as storage  # importing it makes results picklable
from multifocal.api import GraphMethod, codelength, community_vmt, flow
from multifocal.core import is_compiled
from multifocal.results.communities import Communities
from multifocal.results.flow import Flow

__version__ = "0.2.0"

COMPILED = is_compiled()

__all__ = [
    "COMPILED",
    "Communities",
    "Flow",
    "codelength",
    "community_vmt",
    "datasets",
    "examples",
    "flow",
    "limits",
    "memory_network",
    "null_test",
    "plot",
    "read_network",
    "read_partition",
    "significance",
    "similarity",
    "sweep",
    "teaching",
    "track",
    "view",
]

# The part that each remaining name comes from. It is imported on first use.
_PART_OF = {
    "datasets": "datasets",
    "examples": "examples",
    "limits": "analysis.limits",
    "memory_network": "adapters.memory",
    "null_test": "analysis.null_test",
    "plot": "viewer",
    "read_network": "formats",
    "read_partition": "formats",
    "significance": "analysis.significance",
    "similarity": "analysis.similarity",
    "sweep": "analysis.sweep",
    "teaching": "teaching",
    "track": "analysis.track",
    "view": "viewer",
}

if TYPE_CHECKING:
    from multifocal import datasets, examples, teaching
    from multifocal.adapters.memory import memory_network
    from multifocal.analysis.limits import limits
    from multifocal.analysis.null_test import null_test
    from multifocal.analysis.significance import significance
    from multifocal.analysis.similarity import similarity
    from multifocal.analysis.sweep import sweep
    from multifocal.analysis.track import track
    from multifocal.formats import read_network, read_partition
    from multifocal.viewer import plot, view
else:

    def __getattr__(name):
        if name not in _PART_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        part = import_module(f"{__name__}.{_PART_OF[name]}")
        return part if _PART_OF[name] == name else getattr(part, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


# Each hook runs now if its library is loaded, and else when it is: igraph would bring matplotlib.
for _library in ("networkx", "igraph"):
    register_post_import_hook(
        lambda library: setattr(library.Graph, "community_vmt", GraphMethod()), _library
    )
