"""The real networks of the paper and the notebooks, as NetworkX graphs.

They are other people's data, so each is downloaded on first use, checked, and kept in your cache
folder. If you publish with one, cite ``G.graph["citation"]``.

To work without a network, set the environment variable ``MULTIFOCAL_DATA`` to a folder that holds
the files. Nothing is then downloaded, and the error for a missing file says where it belongs.
"""

from multifocal.datasets.bioregions import botanical_countries, palms
from multifocal.datasets.contacts import primary_school
from multifocal.datasets.infrastructure import (
    circuit_s208,
    london_tube,
    powergrid_europe,
    streets_brasilia,
)

__all__ = [
    "botanical_countries",
    "circuit_s208",
    "london_tube",
    "palms",
    "powergrid_europe",
    "primary_school",
    "streets_brasilia",
]
