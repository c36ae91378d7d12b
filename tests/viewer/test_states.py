"""Pictures of layers, states and the other flow models."""

import pickle

import geopandas as gpd
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex
from playwright.sync_api import expect
from shapely import box
from support.models import flow_between
from support.pictures import HOSTILE_LABELS, RECORD_TEXT, coloured, discs, pixels, tooltip_at

import multifocal as mf
from multifocal.core.flow.markov_time import time_scaled
from multifocal.viewer.scene.palette import PALETTE
from multifocal.viewer.scene.scene import Scene

BLUE, ORANGE = PALETTE[:2]
POS = {"a": (0, 1), "b": (-1, 0), "c": (0, -1), "d": (2, 0), "e": (4, 1), "f": (5, 0), "g": (4, -1)}


def two_layers():
    """Node d has three quarters of its flow at work."""
    work, home = nx.complete_graph("dcba"), nx.complete_graph("defg")
    nx.set_edge_attributes(work, 3, "weight")
    nx.set_edge_attributes(home, 1, "weight")
    return {"work": work, "home": home}


def painted(ax):
    """The colour at a point, or some pixels to the right of it and above."""
    ax.figure.canvas.draw()
    picture = np.asarray(ax.figure.canvas.buffer_rgba())[::-1] / 255

    def at(point, offset=(0, 0)):
        x, y = (ax.transData.transform(point) + offset).astype(int)
        return to_hex(picture[y, x, :3])

    return at


def texts(ax):
    return sorted(text.get_text() for text in ax.texts)


def test_a_node_is_drawn_once_as_a_pie_of_its_shares():
    ax = mf.plot(two_layers(), pos=POS, label=False, node_scale=2)
    at = painted(ax)
    quarters = [(6, 6), (6, -6), (-6, -6), (-6, 6)]  # clockwise from the top
    assert [at(POS["d"], offset) for offset in quarters] == [BLUE, BLUE, BLUE, ORANGE]
    assert (at(POS["b"]), at(POS["f"])) == (BLUE, ORANGE)
    assert "shares of flow" in [text.get_text() for text in ax.get_legend().get_texts()]
    assert texts(mf.plot(two_layers())) == list("abcdefg")


def test_a_layer_keeps_the_places_and_colours_of_the_whole():
    result = mf.community_vmt(two_layers())
    whole, home = result.plot(), result.plot(show_layer="home")
    assert (whole.get_xlim(), whole.get_ylim()) == (home.get_xlim(), home.get_ylim())
    places = [set(map(tuple, ax.collections[-1].get_offsets().tolist())) for ax in (whole, home)]
    assert [len(each) for each in places] == [7, 4]
    assert places[1] < places[0]
    assert texts(home) == list("defg")
    assert {to_hex(colour) for colour in home.collections[-1].get_facecolors()} == {ORANGE}
    assert home.get_title().startswith("home: ")


def test_identical_layers_look_like_the_ordinary_network():
    G = mf.examples.cliques_and_chain()
    plain, layered = (mf.plot(each, damping=1) for each in (G, dict.fromkeys(range(3), G)))
    for read in ("get_segments", "get_linewidths", "get_colors"):
        one, other = (getattr(ax.collections[0], read)() for ax in (plain, layered))
        np.testing.assert_allclose(one, other)


@pytest.mark.parametrize("draw", [mf.plot, mf.view])
def test_show_layer_needs_a_layer_of_the_network(draw):
    for unlayered in (nx.path_graph(3), mf.memory_network([list("abc")], order=2)):
        with pytest.raises(ValueError, match="show_layer= has no effect, as the network has no"):
            draw(unlayered, show_layer=0)
    for unknown in ("school", 0, ["work"]):
        with pytest.raises(ValueError, match="one of the layers 'work', 'home', not"):
            draw(two_layers(), show_layer=unknown)


def test_values_are_given_for_the_nodes_in_the_graphs_order():
    G = nx.MultiGraph()
    G.add_nodes_from("zcba", kind="one")  # z has no state
    G.add_edges_from([("a", "b", {"year": 1}), ("c", "b", {"year": 2})])
    G.nodes["a"]["kind"] = "other"
    pos = [(9, 9), (0, 0), (1, 1), (2, 0)]
    ax = mf.plot(G, layer="year", pos=pos, label=list("ZCBA"), colour_by="kind")
    assert texts(ax) == list("ABC")
    assert ax.get_xlim()[1] < 3
    at = painted(ax)
    assert [at(point, (0, 10)) for point in pos[1:]] == [BLUE, BLUE, ORANGE]


def test_a_node_has_the_attributes_that_its_states_agree_on():
    G = nx.cycle_graph(4, nx.DiGraph)
    nx.set_node_attributes(G, dict(enumerate(["Oslo", "Rome", "from Rome", "Rome"])), "name")
    assert texts(mf.plot(G, physical=[7, 8, 7, 8])) == ["7", "Rome"]


def test_a_pickled_result_keeps_its_nodes_places():
    layers = two_layers()
    for layer in layers.values():
        nx.set_node_attributes(layer, POS, "pos")
    ax = pickle.loads(pickle.dumps(mf.community_vmt(layers))).plot()
    assert set(map(tuple, ax.collections[-1].get_offsets().tolist())) == set(POS.values())


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("options", [{}, {"relax_limit": 1}, {"relax_by": "similarity"}])
def test_the_map_has_all_the_flow_between_modules(directed, options):
    layers = {seed: nx.gnm_random_graph(12, 18, seed, directed) for seed in range(4)}
    layers[0].add_edge(3, 3)
    states = [
        (node, name) for name, layer in layers.items() for node in layer if layer.degree(node)
    ]
    partition = {(node, name): (node // 2 + name) % 5 for node, name in states}
    result = mf.view(layers, partition, damping=0.5, markov_time=0.3, **options).result
    member = np.eye(len(result))[result.found.community]
    expected = member.T @ flow_between(time_scaled(result.found.problem.walk, 0.5, 0.3)) @ member
    np.fill_diagonal(expected, 0)
    marks = Scene(result).marks(result, modules=True)
    drawn = np.zeros_like(expected)
    drawn[marks.source, marks.target] = marks.link_flow * marks.link_time
    assert expected.any()
    np.testing.assert_allclose(
        drawn, expected if directed else np.triu(expected + expected.T), atol=1e-12
    )


def test_a_viewer_selects_nodes_and_takes_states_for_them():
    viewer = mf.view(two_layers())
    viewer.selected = ["a", *viewer.result[1]]
    assert sorted(viewer.selected) == list("adefg")
    with pytest.raises(ValueError, match="selected has 'x'"):
        viewer.selected = ["x"]
    before = viewer.png()
    viewer.show_layer, viewer.trail = "home", list("ade")
    assert viewer.png() != before
    with pytest.raises(ValueError, match="one of the layers"):
        viewer.show_layer = "school"
    with pytest.raises(ValueError, match="walkers"):
        viewer.walkers = True
    assert (viewer.show_layer, viewer.walkers) == ("home", False)
    viewer.show_layer, viewer.trail = None, []
    assert viewer.png() == before


def test_none_brings_the_usual_labels_back(exported):
    viewer = mf.view(two_layers(), label=str.upper)
    viewer.label = None
    assert set("abcdefg") <= set(exported(viewer, RECORD_TEXT).page.evaluate("[...written]"))


def test_numbers_are_states_only_if_they_cant_be_nodes():
    viewer = mf.view(nx.cycle_graph(4), physical=[1, 0, 2, 2])
    viewer.selected = [0, 3]
    assert viewer.selected == [1, 2]
    viewer.selected = [0, 2]
    assert viewer.selected == [0, 2]


def test_layers_without_links_make_an_empty_picture():
    assert texts(mf.plot({1: nx.empty_graph(3)}, show_layer=1)) == []
    assert mf.view({1: nx.empty_graph(3)}).png().startswith(b"\x89PNG")


def test_results_side_by_side_need_the_same_physical_nodes():
    G = nx.cycle_graph(4)
    with pytest.raises(ValueError, match="stand for other nodes"):
        mf.plot([mf.community_vmt(G), mf.community_vmt(G, physical=[0, 1, 0, 1])])


@pytest.mark.parametrize(
    ("G", "options"),
    [
        (two_layers(), {"relax_rate": 0.4}),
        (mf.memory_network([list("habhab"), list("hcdhcd"), list("bhc")], order=2), {}),
        (nx.karate_club_graph(), {"regularized": 0.3}),
        (nx.karate_club_graph(), {"metadata": "club"}),
        (nx.gn_graph(30, seed=0), {"teleportation": "recorded"}),
        (nx.gn_graph(30, seed=0), {"teleport_to": {0: 1, 7: 2}}),
        (nx.gn_graph(30, seed=0), {"teleportation": "none"}),
        (nx.empty_graph(3), {"regularized": True}),
    ],
)
def test_a_viewer_searches_again_under_the_same_model(G, options):
    viewer = mf.view(G, damping=1, **options)
    for modules, time in ((False, 0.5), (True, 2)):
        viewer.modules, viewer.markov_time = modules, time
        expected = mf.community_vmt(G, damping=1, markov_time=time, attribute=None, **options)
        assert viewer.result.codelength == pytest.approx(expected.codelength, abs=1e-12)
        assert viewer.png().startswith(b"\x89PNG")
    viewer.show(dict.fromkeys(expected.to_dict(), 0))
    assert len(viewer.result) == 1


@pytest.mark.parametrize("modules", [False, True])
def test_every_kind_of_picture_takes_any_layer(modules):
    layers = two_layers() | {"empty": nx.Graph()}
    result, analysis = mf.community_vmt(layers), mf.significance(layers, num_runs=4)
    for layer, count in (("home", 1), ("empty", 0), (None, 2)):
        for x in (result, [result, result], analysis, mf.sweep(layers, [1, 2])):
            ax = np.ravel(mf.plot(x, show_layer=layer, modules=modules))[0]
            assert len({tuple(c[:3]) for c in ax.collections[-1].get_facecolors()}) == count


def test_an_exported_page_has_the_pies_and_their_shares(exported):
    viewer = exported(mf.view(two_layers(), pos=POS, label=False, node_scale=2))
    assert (len(discs(viewer, BLUE)), len(discs(viewer, ORANGE))) == (4, 4)
    quarter, picture = discs(viewer, ORANGE)[0], pixels(viewer)
    x, y = round(quarter["x"]), round(quarter["y"])
    around = picture[y - 60 : y + 80, x - 60 : x + 80]
    assert coloured(around, BLUE).sum() / coloured(around, ORANGE).sum() == pytest.approx(3, 0.1)
    facts = ["d", "community 0", "75%", "community 1", "25%", "flow", "25%"]
    assert tooltip_at(viewer, quarter)[:7] == facts
    expect(viewer.get_by_role("switch", name="Walkers")).to_have_count(0)


def test_an_exported_page_shows_one_layer_at_a_time(exported):
    work, home = two_layers().values()
    viewer = exported(mf.view({"work": work, HOSTILE_LABELS[1]: home}, pos=POS, label=False))
    before = discs(viewer, ORANGE)[-1]
    viewer.get_by_label("Layer").select_option(index=2)
    assert (len(discs(viewer, BLUE)), len(discs(viewer, ORANGE))) == (0, 4)
    assert discs(viewer, ORANGE)[-1] == pytest.approx(before, abs=1)
    assert tooltip_at(viewer, discs(viewer, ORANGE)[0])[:5] == [
        "d",
        "community",
        "1",
        "flow",
        "6.25%",
    ]
    expect(viewer.locator(".title")).to_contain_text(HOSTILE_LABELS[1])
    expect(viewer.locator(".chips button")).to_have_count(1)

    viewer.get_by_label("Find a node").fill("a")
    viewer.get_by_label("Find a node").press("Enter")
    expect(viewer.get_by_label("Layer")).to_have_value("")


def test_an_exported_map_links_modules_that_only_share_a_node(exported):
    viewer = exported(mf.view(two_layers(), pos=POS, label=False, modules=True, variable=False))
    (work,), (home,) = discs(viewer, BLUE), discs(viewer, ORANGE)
    middle = {axis: (work[axis] + home[axis]) / 2 for axis in "xy"}
    # From each of d's states, 15% relaxes, and that goes to the other layer by its strength.
    flow = 0.15 * (3 / 16 * 1 / 4 + 1 / 16 * 3 / 4)
    assert tooltip_at(viewer, middle)[1:3] == ["flow", f"{100 * flow:.3g}%"]
    assert "4 nodes" in tooltip_at(viewer, work)


def test_a_region_has_its_main_communitys_colour(exported):
    regions = gpd.GeoSeries([box(x, 0, x + 1, 3) for x in range(7)], index=list("abcdefg"))
    at = painted(mf.plot(two_layers(), regions=regions, label=False))
    assert [at((x + 0.5, 1)) for x in range(7)] == [BLUE] * 4 + [ORANGE] * 3
    viewer = exported(mf.view(two_layers(), regions=regions, label=False))
    picture = pixels(viewer)
    assert coloured(picture, BLUE).sum() / coloured(picture, ORANGE).sum() == pytest.approx(
        4 / 3, 0.03
    )
