import io
import pickle
from itertools import combinations

import igraph
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from support.pictures import HOSTILE_LABELS

import multifocal as mf

EXAMPLE = mf.examples.cliques_and_chain()


def only(ax, kind):
    (collection,) = [item for item in ax.collections if type(item) is kind]
    return collection


def at_nodes(ax, values, pos):
    """A value of the discs for each node, found by its position."""
    offsets = only(ax, PathCollection).get_offsets().tolist()
    value_at = dict(zip(map(tuple, offsets), values, strict=True))
    return {node: value_at[tuple(point)] for node, point in pos.items()}


def link_widths(ax, pos):
    node_at = {tuple(point): node for node, point in pos.items()}
    links = only(ax, LineCollection)
    ends = [frozenset(node_at[tuple(end)] for end in segment) for segment in links.get_segments()]
    return dict(zip(ends, links.get_linewidths(), strict=True))


def shown_labels(ax):
    ax.figure.canvas.draw()
    return [text for text in ax.texts if text.get_visible()]


def test_widths_are_time_scaled_flows_on_the_legends_scale_and_areas_are_flows():
    G = nx.les_miserables_graph()
    pos = nx.circular_layout(G)
    ax, flow = mf.plot(G, pos=pos, damping=0.5), mf.flow(G, damping=0.5)
    widths, legend = link_widths(ax, pos), ax.get_legend()
    sample = float(legend.get_texts()[-1].get_text().rstrip("%")) / 100
    scale = legend.get_lines()[-1].get_linewidth() / sample
    assert [widths[frozenset(edge)] for edge in G.edges] == pytest.approx(scale * flow.link_flow)
    area = at_nodes(ax, only(ax, PathCollection).get_sizes(), pos)
    strength = G.degree(weight="weight")
    assert area["Valjean"] / area["Myriel"] == pytest.approx(
        strength["Valjean"] / strength["Myriel"]
    )
    assert "community_vmt" not in G.nodes["Valjean"]


def test_time_doubles_every_width_and_variable_time_only_the_sparse_ones():
    pos = nx.circular_layout(EXAMPLE)
    once, twice, variable = (
        link_widths(mf.plot(EXAMPLE, pos=pos, **options), pos)
        for options in ({"variable": False}, {"variable": False, "markov_time": 2}, {"damping": 0})
    )
    assert list(map(twice.get, once)) == pytest.approx([2 * width for width in once.values()])
    for link, factor in ((frozenset({0, 1}), 1), (frozenset({12, 13}), 2.5)):
        assert variable[link] == pytest.approx(factor * once[link])


def flow_per_point(ax):
    legend = ax.get_legend()
    return (
        float(legend.get_texts()[3].get_text()[:-1]) / 100 / legend.get_lines()[3].get_linewidth()
    )


@pytest.mark.parametrize("time", [5, 1000])
def test_at_long_times_links_stay_narrower_than_nodes_and_the_legend_stays_true(time):
    ax = mf.plot(nx.cycle_graph(40), markov_time=time)
    widths = np.array(only(ax, LineCollection).get_linewidths())
    assert widths.max() < np.sqrt(only(ax, PathCollection).get_sizes().min())
    assert widths * flow_per_point(ax) == pytest.approx(time / 40)


def test_panels_at_long_times_keep_one_scale():
    axes = mf.plot([mf.community_vmt(nx.cycle_graph(40), markov_time=time) for time in (2, 20)])
    short, long = (only(ax, LineCollection).get_linewidths()[0] for ax in axes)
    assert long == pytest.approx(10 * short)


def test_of_very_many_links_the_wide_are_exact_and_a_sample_has_the_ink_of_the_rest():
    weights = np.ones((500, 500)) - np.eye(500)
    weights[0, 1] = weights[1, 0] = 1000
    ax = mf.plot(weights, pos=nx.circular_layout(range(500)), variable=False)
    flows = np.array(only(ax, LineCollection).get_linewidths()) * flow_per_point(ax)
    assert len(flows) < 51_000
    assert flows.max() == pytest.approx(2000 / weights.sum())
    assert flows.sum() == pytest.approx(1, abs=0.02)
    assert "sampled" in ax.get_legend().get_texts()[-1].get_text()


def test_each_of_very_many_nodes_is_drawn_once_with_the_hub_on_top():
    ax = mf.plot(igraph.Graph.Star(25_000))
    areas = np.concatenate([c.get_sizes() for c in ax.collections if type(c) is PathCollection])
    assert len(areas) == 25_000
    assert areas[-1] > areas[:-1].max()


def test_a_list_has_one_layout_and_one_scale_in_the_users_axes():
    G = nx.Graph(EXAMPLE.edges)
    results = [mf.community_vmt(G, variable=False, markov_time=time) for time in (1, 2)]
    axes = plt.subplots(1, 2, width_ratios=[1, 2])[1]
    assert list(mf.plot(results, ax=axes)) == list(axes)
    first, second = (only(ax, PathCollection).get_offsets() for ax in axes)
    assert np.array_equal(first, second)
    once, twice = (only(ax, LineCollection).get_linewidths()[0] for ax in axes)
    assert twice == pytest.approx(2 * once)
    assert axes[1].get_title() == "Constant time 2\n2 communities, 3.906 bits"


def test_a_given_partition_sets_the_colours():
    pos = nx.circular_layout(EXAMPLE)
    ax = mf.plot(EXAMPLE, partition={node: node % 3 for node in EXAMPLE}, pos=pos)
    colour = at_nodes(ax, map(tuple, only(ax, PathCollection).get_facecolors()), pos)
    assert all((colour[u] == colour[v]) == (u % 3 == v % 3) for u, v in combinations(EXAMPLE, 2))


def test_the_map_of_modules_has_the_flow_between_communities():
    ax = mf.plot(EXAMPLE, modules=True, damping=0)
    areas = np.sort(only(ax, PathCollection).get_sizes())
    assert areas / areas.sum() == pytest.approx(np.array([16, 24, 24]) / 64)
    widths = np.sort(only(ax, LineCollection).get_linewidths())
    assert widths / widths[0] == pytest.approx([1, 1, 3])


def test_modules_of_numbered_nodes_go_by_their_own_numbers():
    ax = mf.plot(nx.ring_of_cliques(9, 6), modules=True)
    assert {text.get_text() for text in shown_labels(ax)} == {f"#{n}" for n in range(9)}


def test_support_is_opacity():
    G = nx.cycle_graph(12)
    pos, analysis = nx.circular_layout(G), mf.significance(G, num_runs=20, variable=False)
    ax = analysis.plot(pos=pos)
    alpha = at_nodes(ax, only(ax, PathCollection).get_facecolors()[:, 3], pos)
    assert analysis.support.min() < 1
    assert list(alpha.values()) == pytest.approx(0.15 + 0.85 * analysis.support)


def test_a_sweep_shows_its_most_robust_solution():
    sweep = mf.sweep(nx.ring_of_cliques(6, 5))
    assert f"{sweep.robust[0].codelength:.3f} bits" in mf.plot(sweep).get_title()


def test_arrows_point_at_their_targets_and_loops_and_features_show():
    pos = {"a": (0, 0), "b": (10, 0)}
    ax = mf.plot(nx.DiGraph([("b", "a"), ("a", "a")]), pos=pos)
    (head,) = only(ax, PolyCollection).get_paths()
    assert 0 < head.vertices[:, 0].min() < head.vertices[:, 0].max() < 3
    loop = only(ax, LineCollection).get_segments()[-1]
    assert loop[0] == pytest.approx(loop[-1])

    ax = mf.plot(nx.Graph([("a", "b")]), pos=pos, features=["b"])
    squares, discs = ax.collections[1:]
    assert squares.get_offsets().tolist() == [[10, 0]]
    assert len(squares.get_paths()[0].vertices) == 5 < len(discs.get_paths()[0].vertices)


def test_an_arrow_still_touches_its_target_when_the_figure_is_resized():
    ax = mf.plot(nx.DiGraph([("a", "b")]), pos={"a": (0, 0), "b": (10, 0)})
    ax.figure.set_size_inches(3 * ax.figure.get_size_inches())
    ax.figure.canvas.draw()
    tip = only(ax, PolyCollection).get_paths()[0].vertices[:, 0].max()
    gap = np.ptp(ax.transData.transform([(tip, 0), (10, 0)])[:, 0]) * 72 / ax.figure.dpi
    assert gap == pytest.approx(np.sqrt(only(ax, PathCollection).get_sizes().max()) / 2, abs=1)


@pytest.mark.parametrize("inches", [3, 9])
def test_labels_never_overlap_at_any_size(inches):
    ax = mf.plot(nx.les_miserables_graph(), max_labels=77)
    ax.figure.set_size_inches(inches, inches)
    labels = shown_labels(ax)
    assert labels[0].get_text() == "Valjean"
    assert len(labels) > inches
    assert not any(
        a.overlaps(b) for a, b in combinations([t.get_window_extent() for t in labels], 2)
    )


@pytest.mark.parametrize("file_format", ["png", "svg", "pdf"])
def test_labels_stay_text(file_format):
    ax = mf.plot(nx.cycle_graph(HOSTILE_LABELS), title="$a_{$")
    ax.figure.savefig(io.BytesIO(), format=file_format, bbox_inches="tight")
    assert {text.get_text() for text in ax.texts} == set(HOSTILE_LABELS)


@pytest.mark.parametrize(
    "label", ["word", {"b": "B", "a": "A"}, ["B", "A"], str.upper, pd.Series({"a": "A", "b": "B"})]
)
def test_labels_in_every_form_land_on_their_nodes(label):
    G = nx.Graph([("b", "a")])
    nx.set_node_attributes(G, {"a": "A", "b": "B"}, "word")
    ax = mf.plot(G, pos={"a": (0, 0), "b": (1, 0)}, label=label)
    assert {text.get_text(): text.xy[0] for text in shown_labels(ax)} == {"A": 0, "B": 1}


POINTS = {"c": (5e5, 6e6), "a": (5e5 + 30, 6e6), "b": (5e5, 6e6 + 10)}


@pytest.mark.parametrize(
    ("attributes", "pos"),
    [
        (lambda x, y: {"x": x, "y": y}, None),
        (lambda x, y: {"x": str(x), "y": str(y)}, None),
        (lambda x, y: {"pos": (x, y)}, None),
        (lambda x, y: {"place": np.array([x, y, 9])}, "place"),
        (lambda x, y: {"x": y, "y": x}, POINTS),
        (lambda x, y: {}, np.array(list(POINTS.values()))),
        (lambda x, y: {}, pd.DataFrame(POINTS).T.sort_index()),
    ],
)
def test_the_users_coordinates_win_and_keep_their_aspect(attributes, pos):
    G = nx.path_graph(POINTS)
    nx.set_node_attributes(G, {node: attributes(*point) for node, point in POINTS.items()})
    ax = mf.plot(G, pos=pos)
    assert {text.get_text(): text.xy for text in ax.texts} == POINTS
    assert ax.get_aspect() == 1


# About latitude 60, where a degree of longitude is half as long as one of latitude.
TOWN = {"a": (10.25, 59.75), "b": (11.25, 59.75), "c": (10.25, 60.25)}
CONTINENT = {"a": (0, 40), "b": (30, 40), "c": (0, 80)}


@pytest.mark.parametrize(
    ("points", "names", "options", "aspect"),
    [
        (TOWN, ("x", "y"), {}, 2),
        ({node: (x, -y) for node, (x, y) in TOWN.items()}, ("x", "y"), {}, 2),
        (TOWN, ("east", "north"), {"pos": TOWN}, 2),
        (TOWN, ("x", "y"), {"geographic": False}, 1),
        (CONTINENT, ("lon", "lat"), {}, 2),
        (CONTINENT, ("Longitude", "Latitude"), {}, 2),
        (CONTINENT, ("x", "y"), {"geographic": True}, 2),
        (CONTINENT, ("x", "y"), {}, 1),
        ({"a": (0, 59), "b": (1, 59), "c": (0, 61)}, ("x", "y"), {}, 1),
        (POINTS, ("lon", "lat"), {}, 1),
    ],
)
def test_degrees_are_drawn_in_true_proportion_and_in_their_units(points, names, options, aspect):
    G = nx.path_graph(points)
    G.add_nodes_from((node, dict(zip(names, at, strict=True))) for node, at in points.items())
    ax = mf.plot(G, **options)
    assert ax.get_aspect() == pytest.approx(aspect)
    assert {text.get_text(): text.xy for text in ax.texts} == points


@pytest.mark.parametrize("names", [("x", "y"), ("lon", "lat"), ("longitude", "latitude")])
@pytest.mark.parametrize("find", [mf.community_vmt, mf.sweep, mf.significance])
def test_what_was_pickled_is_drawn_in_its_place(find, names):
    G = nx.path_graph(TOWN)
    G.add_nodes_from((node, dict(zip(names, at, strict=True))) for node, at in TOWN.items())
    ax = mf.plot(pickle.loads(pickle.dumps(find(G))))
    assert {text.get_text(): text.xy for text in ax.texts} == TOWN


def test_features_without_a_place_leave_the_map_to_the_regions():
    G = nx.Graph([("a", "oak"), ("b", "oak"), ("c", "pine")])
    ax = mf.plot(G, features=["oak", "pine"], pos=POINTS)
    colour = at_nodes(ax, map(tuple, only(ax, PathCollection).get_facecolors()), POINTS)
    assert colour["a"] == colour["b"] != colour["c"]
    assert {text.get_text(): text.xy for text in ax.texts} == POINTS
    assert not only(ax, LineCollection).get_segments()


def test_igraph_layouts_and_names():
    graph = igraph.Graph.TupleList([("c", "a"), ("a", "b")])
    ax = mf.plot(graph, pos=igraph.Layout(list(POINTS.values())))
    assert {text.get_text(): text.xy for text in ax.texts} == POINTS


def test_a_node_without_coordinates_goes_among_its_neighbours():
    ax = mf.plot(nx.path_graph("abc"), pos={"a": (0, 0), "c": (10, 10)})
    assert {text.get_text(): text.xy for text in ax.texts}["b"] == pytest.approx((5, 5), abs=0.6)


@pytest.mark.parametrize("attributes", [{"x": 0, "y": 0}, {"pos": "noun"}, {"x": "u", "y": "v"}])
def test_placeholders_and_other_uses_of_the_names_are_no_coordinates(attributes):
    G = nx.path_graph(3)
    G.add_nodes_from(G, **attributes)
    assert len(np.unique(only(mf.plot(G), PathCollection).get_offsets(), axis=0)) == 3


@pytest.mark.parametrize("options", [{}, {"modules": True}, {"colour_by": "time"}])
@pytest.mark.parametrize(
    "G", [nx.Graph(), nx.empty_graph(1), nx.empty_graph(3, nx.DiGraph), nx.DiGraph([(0, 0)])]
)
def test_the_smallest_graphs_draw(G, options):
    ax = mf.plot(G, **options)
    ax.figure.canvas.draw()
    assert len(only(ax, PathCollection).get_offsets()) == len(G)


RESULT = mf.community_vmt(nx.path_graph(3))


@pytest.mark.parametrize(
    ("x", "options", "error", "words"),
    [
        ([], {}, ValueError, "1 to 24 results"),
        ([{0, 1}], {}, TypeError, "partition="),
        ([RESULT, mf.community_vmt(nx.path_graph(4))], {}, ValueError, "other nodes"),
        ([RESULT], {"title": ["a", "b"]}, ValueError, "2 items for 1"),
        (RESULT, {"markov_time": 2}, TypeError, "only with a graph"),
        (RESULT, {"pos": [(0, 0)]}, ValueError, "1 items for 3 nodes"),
        (RESULT, {"pos": {"0": (0, 0)}}, ValueError, "none of the graph's nodes"),
        (RESULT, {"pos": [1, 2, 3]}, ValueError, "two numbers"),
        (RESULT, {"label": "nom"}, ValueError, "no node has that attribute"),
        (RESULT, {"label": {"x": "y"}}, ValueError, "none of the graph's nodes"),
        (RESULT, {"colour_by": "flow"}, ValueError, "'community' or 'time'"),
        (RESULT, {"pos": [*POINTS.values()], "geographic": True}, ValueError, "in degrees"),
        (RESULT, {"colour_by": [None] * 3}, ValueError, "a value for none"),
        (RESULT, {"colour_by": [[1], [2], [3]]}, TypeError, "a number or a category"),
        (RESULT, {"colour_by": [1, np.inf, 2]}, ValueError, "infinite for node 1"),
        (RESULT, {"palette": "virdis"}, ValueError, "colour map's name"),
        (RESULT, {"palette": []}, ValueError, "no colour"),
        (RESULT, {"palette": {0: "red"}}, TypeError, "not a dict"),
        (RESULT, {"arrows": "no"}, TypeError, "True or False"),
        (RESULT, {"regions": {0: None}}, TypeError, "GeoDataFrame"),
        (RESULT, {"regions": {}, "pos": "xy"}, TypeError, "doesn't go with pos="),
        (RESULT, {"link_scale": 0}, ValueError, "above 0"),
        (RESULT, {"ax": [{0, 1, 2}]}, TypeError, "partition="),
        (EXAMPLE, {"attribute": "group"}, TypeError, "only community_vmt"),
        (EXAMPLE, {"color_by": "time"}, TypeError, "Did you mean 'colour_by'"),
        (RESULT, {"labels": "name"}, TypeError, "Did you mean 'label'"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(x, options, error, words):
    with pytest.raises(error, match=words):
        mf.plot(x, **options)
    assert not plt.get_fignums()
