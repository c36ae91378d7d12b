"""The world's palms, and the botanical countries in which they grow."""

import csv
import json
from typing import Any

import networkx as nx
import numpy as np

from multifocal.datasets.sources import fetch


def palms() -> nx.Graph:
    """A bipartite network of 2,557 palm species and the 198 botanical countries that have any.

    Search it with ``features="is_species"``.

    Returns
    -------
    networkx.Graph
        Every node has ``name`` and ``is_species``. A region's label is its TDWG level-3 code, such
        as ``"MDG"``. It has its polygons as GeoJSON text in ``geometry``, and the longitude ``x``
        and latitude ``y`` of the centre of the largest.

    See Also
    --------
    botanical_countries : The whole map, with the regions that have no palms.

    Examples
    --------
    >>> import multifocal as mf
    >>> mf.datasets.palms().nodes["MDG"]["name"]  # doctest: +SKIP
    'Madagascar'
    """
    occurrences, _ = fetch("bip_palms_tdwg3")
    with occurrences.open(encoding="utf-8", newline="") as file:
        links = [(row["Area_code_L3"], row["SpecName"]) for row in csv.DictReader(file)]
    countries = {feature["id"]: feature for feature in botanical_countries()["features"]}

    G = nx.Graph(
        name="Palms by botanical country",
        citation="Govaerts and Dransfield, World Checklist of Palms, as published with PalmTraits "
        "1.0 (Kissling et al. 2019). Regions: Brummitt (2001), the TDWG World Geographical Scheme "
        "for Recording Plant Distributions.",
    )
    for region in sorted({region for region, _ in links}):
        name, geometry = countries[region]["properties"]["name"], countries[region]["geometry"]
        x, y = _centre_of_largest_polygon(geometry)
        G.add_node(region, name=name, is_species=False, x=x, y=y, geometry=json.dumps(geometry))
    for species in sorted({species for _, species in links}):
        G.add_node(species, name=species.replace("_", " "), is_species=True)
    G.add_edges_from(links)
    return G


def botanical_countries() -> dict[str, Any]:
    """The polygons of all 369 botanical countries (TDWG level 3, Brummitt 2001).

    Returns
    -------
    dict
        A GeoJSON feature collection in longitude and latitude, for
        ``geopandas.GeoDataFrame.from_features``. The properties are ``name`` and ``code``, the
        region's label in `palms`.

    Examples
    --------
    >>> import multifocal as mf
    >>> len(mf.datasets.botanical_countries()["features"])  # doctest: +SKIP
    369
    """
    _, polygons = fetch("bip_palms_tdwg3")
    collection: dict[str, Any] = json.loads(polygons.read_bytes())
    for feature in collection["features"]:
        code, name = feature["properties"]["LEVEL3_COD"], feature["properties"]["LEVEL3_NAM"]
        feature.update(id=code, properties={"code": code, "name": name})
    return collection


def _centre_of_largest_polygon(geometry: dict[str, Any]) -> tuple[float, float]:
    coordinates = geometry["coordinates"]
    polygons = [coordinates] if geometry["type"] == "Polygon" else coordinates
    _, x, y = max(_area_and_centroid(outline) for outline, *_ in polygons)
    return x, y


def _area_and_centroid(ring: list[list[float]]) -> tuple[float, float, float]:
    """The shoelace formula, on a ring whose last point repeats its first."""
    points = np.array(ring)
    start, end = points[:-1], points[1:]
    cross = start[:, 0] * end[:, 1] - end[:, 0] * start[:, 1]
    area = float(cross.sum()) / 2
    x, y = cross @ (start + end) / (6 * area) if area else points[0]
    return abs(area), float(x), float(y)
