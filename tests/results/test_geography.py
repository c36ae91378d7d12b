import pickle

import geopandas as gpd
import igraph as ig
import networkx as nx
import pytest
from shapely import LineString, Point, box
from support.maps import LOWER, UPPER, streets

import multifocal as mf

LINES = [UPPER, [(100, 0), (160, 0)], [(160, 0), (100, 0)], UPPER[::-1], LOWER]


@pytest.mark.parametrize("pickled", [False, True])
@pytest.mark.parametrize("spell", [LineString, lambda points: LineString(points).wkt])
def test_streets_keep_their_lines_and_their_system(spell, pickled):
    G = streets(spell)
    G.graph["crs"] = "EPSG:32633"
    result = G.community_vmt()
    result = pickle.loads(pickle.dumps(result)) if pickled else result
    edges, nodes = result.to_geopandas("edges"), result.to_geopandas("nodes")
    assert edges.geometry.tolist() == list(map(LineString, LINES))
    assert list(zip(edges["source"], edges["target"], strict=True)) == list(G.edges())
    assert edges["flow"].tolist() == result.flow.link_flow.tolist()
    assert nodes.geometry.to_dict() == {"b": Point(100, 0), "c": Point(160, 0), "a": Point(0, 0)}
    assert edges.crs.to_epsg() == nodes.crs.to_epsg() == 32633


def barbell(**names):
    G = nx.barbell_graph(3, 0)
    for node in G:
        G.nodes[node].update({name: start + node for name, start in names.items()})
    return G


@pytest.mark.parametrize("convert", [lambda G: G, ig.Graph.from_networkx])
def test_no_attribute_is_lost_and_the_frame_saves(convert, tmp_path):
    G = barbell(lon=10, lat=50, flow=100)
    G.edges[2, 3].update(time=7.5, osmid=2**60 + 1)
    result = convert(G).community_vmt()
    nodes, edges = result.to_geopandas(), result.to_geopandas("edges")
    assert nodes["own_flow"].tolist() == list(range(100, 106))
    assert nodes["community"].tolist() == [0, 0, 0, 1, 1, 1]
    assert "community_vmt" not in nodes
    (bridge,) = edges[edges["community"].isna()].itertuples()
    assert (bridge.source_community, bridge.target_community) == (0, 1)
    assert (bridge.own_time, bridge.osmid) == (7.5, 2**60 + 1)
    for name, frame in {"nodes": nodes, "edges": edges}.items():
        frame.to_file(tmp_path / "map.gpkg", layer=name)
        saved = gpd.read_file(tmp_path / "map.gpkg", layer=name)
        assert (saved.crs.to_epsg(), saved["flow"].tolist()) == (4326, frame["flow"].tolist())


@pytest.mark.parametrize(
    "crs",
    [
        32629,
        "+init=epsg:32629",
        {"init": "epsg:32629"},
        "{'proj': 'utm', 'zone': 29, 'datum': 'WGS84'}",
    ],
)
def test_degrees_are_projected_to_any_spelling_of_the_system(crs):
    G = barbell(lon=-9, lat=0)
    G.graph["crs"] = crs
    nodes = G.community_vmt().to_geopandas()
    assert nodes.crs.to_epsg() == 32629
    assert nodes.geometry[0].coords[0] == pytest.approx((500_000, 0), abs=0.01)


def test_nodes_may_be_areas():
    G = nx.path_graph(2)
    nx.set_node_attributes(G, {0: box(0, 0, 2, 2), 1: box(2, 0, 4, 2).wkt}, "geometry")
    assert G.community_vmt().to_geopandas().area.tolist() == [4, 4]
    assert G.community_vmt().to_geopandas("edges").geometry[0] == LineString([(1, 1), (3, 1)])


def test_refusals_name_their_cause():
    with pytest.raises(ValueError, match="the nodes have no place"):
        barbell().community_vmt().to_geopandas()
    G = barbell(x=0, y=0)
    with pytest.raises(ValueError, match="'nodes' or 'edges', not 'links'"):
        G.community_vmt().to_geopandas("links")
    G.edges[0, 1]["geometry"] = "curved"
    with pytest.raises(ValueError, match="shapely geometries or WKT"):
        G.community_vmt().to_geopandas("edges")
    G.graph["crs"] = "flat earth"
    with pytest.raises(ValueError, match="no known coordinate system: 'flat earth'"):
        mf.community_vmt(G).to_geopandas()
