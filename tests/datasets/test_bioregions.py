import json

import networkx as nx
import pytest
from support.real_data import needs_real_data

from multifocal import datasets


def square(x, y, side):
    return [[[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]]


def country(code, name, kind, coordinates):
    return {
        "type": "Feature",
        "properties": {"LEVEL3_COD": code, "LEVEL3_NAM": name},
        "geometry": {"type": kind, "coordinates": coordinates},
    }


def test_regions_get_names_polygons_and_a_centre(mirror, tmp_path):
    islands = country("ISL", "Îles", "MultiPolygon", [square(0, 0, 1), square(10, 20, 4)])
    ice = country("ICE", "Ice", "Polygon", square(0, 80, 2))
    world = json.dumps(
        {"type": "FeatureCollection", "features": [islands, ice]}, ensure_ascii=False
    )
    mirror.publish("bip_palms_tdwg3", "Area_code_L3,SpecName\nISL,Cocos_nucifera\n", world)

    G = datasets.palms()
    assert list(G) == ["ISL", "Cocos_nucifera"]
    assert G.has_edge("ISL", "Cocos_nucifera")
    assert G.nodes["Cocos_nucifera"] == {"name": "Cocos nucifera", "is_species": True}
    region = G.nodes["ISL"]
    assert (region["name"], region["x"], region["y"]) == ("Îles", 12, 22)
    assert json.loads(region["geometry"]) == islands["geometry"]
    assert [feature["properties"] for feature in datasets.botanical_countries()["features"]] == [
        {"code": "ISL", "name": "Îles"},
        {"code": "ICE", "name": "Ice"},
    ]

    nx.write_graphml(G, tmp_path / "palms.graphml")
    assert nx.read_graphml(tmp_path / "palms.graphml").nodes["ISL"] == region


@needs_real_data
def test_the_real_palms():
    G = datasets.palms()
    species = {node for node, is_species in G.nodes(data="is_species") if is_species}
    assert (len(G) - len(species), len(species), G.number_of_edges()) == (198, 2557, 5353)
    assert all((u in species) != (v in species) for u, v in G.edges)
    assert (G.nodes["AFG"]["x"], G.nodes["AFG"]["y"]) == pytest.approx((66.02, 33.8376), abs=1e-3)
    assert len(datasets.botanical_countries()["features"]) == 369
