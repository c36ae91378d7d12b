"""`plot` along streets, on regions, and in the user's own colours."""

import io
import pickle

import igraph
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_hex
from matplotlib.legend import Legend
from shapely import LineString, MultiLineString, Point, box
from support.maps import LOWER, UPPER, squares, streets
from support.pictures import HOSTILE_LABELS

import multifocal as mf
from multifocal.viewer.scene.palette import GREY, NO_VALUE, PALETTE

BARBELL = nx.barbell_graph(3, 0)
ROW = [(node, 0) for node in BARBELL]


def of_kind(ax, kind):
    return [item for item in ax.collections if type(item) is kind]


def lines(ax):
    """Each line's points from left to right, and its width."""
    (links,) = of_kind(ax, LineCollection)
    points = (tuple(sorted(map(tuple, line.tolist()))) for line in links.get_segments())
    return dict(zip(points, links.get_linewidths(), strict=True))


def disc_colours(ax):
    """From left to right."""
    (discs,) = of_kind(ax, PathCollection)
    return [to_hex(c) for c in discs.get_facecolors()[discs.get_offsets()[:, 0].argsort()]]


def categories(ax):
    (legend,) = (artist for artist in ax.artists if isinstance(artist, Legend))
    colours = [to_hex(line.get_color()) for line in legend.get_lines()]
    return list(zip([text.get_text() for text in legend.get_texts()], colours, strict=True))


def colour_at(ax, x, y):
    ax.figure.canvas.draw()
    column, row = ax.transData.transform((x, y)).astype(int)
    return to_hex(np.asarray(ax.figure.canvas.buffer_rgba())[-row, column] / 255)


@pytest.mark.parametrize(
    "spell",
    [
        LineString,
        lambda points: LineString(points[::-1]),
        lambda points: LineString(points).wkt,
        lambda points: LineString([(*point, 7) for point in points]).wkt,
        lambda points: MultiLineString([points]),
        lambda points: MultiLineString([points]).wkt,
    ],
)
@pytest.mark.parametrize("convert", [lambda G: G, igraph.Graph.from_networkx])
def test_each_street_follows_its_line_as_wide_as_its_flow_both_ways(spell, convert):
    G = streets(spell)
    flow = dict(zip(G.edges, mf.flow(G, damping=0).link_flow, strict=True))
    result = mf.community_vmt(convert(G), damping=0)
    ax = mf.plot(result, link_scale=3)
    legend = ax.get_legend()
    scale = legend.get_lines()[-1].get_linewidth() / float(legend.get_texts()[-1].get_text()[:-1])
    expected = {
        tuple(sorted(UPPER)): flow["a", "b", 0] + flow["b", "a", 0],
        tuple(LOWER): flow["a", "b", 1],
        ((100, 0), (160, 0)): flow["b", "c", 0] + flow["c", "b", 0],
    }
    assert lines(ax) == pytest.approx({way: 100 * scale * f for way, f in expected.items()})
    assert lines(mf.plot(pickle.loads(pickle.dumps(result)), link_scale=3)) == lines(ax)
    assert ax.get_ylim()[1] > 40
    assert not of_kind(ax, PolyCollection)


def test_arrows_come_and_go():
    (heads,) = of_kind(mf.plot(streets(), arrows=True), PolyCollection)
    corners = [path.vertices for path in heads.get_paths()]
    assert len(corners) == 5
    (one_way,) = (head for head in corners if head[0, 1] < -5)
    assert one_way[2, 0] > one_way[0, 0]
    ax = mf.plot(nx.DiGraph(["ab", "ba"]), arrows=False)
    assert not of_kind(ax, PolyCollection)
    assert len(lines(ax)) == 2


@pytest.mark.parametrize(
    ("spell", "options"),
    [
        (LineString, {"pos": {"a": (0, 500), "b": (1, 500), "c": (2, 501)}}),
        (lambda points: "round", {}),
        (lambda points: "LINESTRING (0 0, 1)", {}),
        (lambda points: Point(points[0]), {}),
    ],
)
def test_a_geometry_that_does_not_join_its_nodes_leaves_the_links_straight(spell, options):
    assert set(map(len, lines(mf.plot(streets(spell), **options)))) == {2}


def test_a_loop_without_a_line_still_shows_among_streets():
    G = streets()
    G.add_edge("c", "c")
    assert max(map(len, lines(mf.plot(G)))) > 8


@pytest.mark.parametrize("form", ["side", [*"yyxxx", None], dict(enumerate("yyxxx"))])
def test_categories_have_a_colour_each_and_a_legend(form):
    G = BARBELL.copy()
    nx.set_node_attributes(G, dict(enumerate("yyxxx")), "side")
    ax = mf.plot(G, pos=ROW, colour_by=form, palette=["red", (0, 0, 1)])
    assert disc_colours(ax) == ["#0000ff"] * 2 + ["#ff0000"] * 3 + [NO_VALUE]
    assert categories(ax) == [("x", "#ff0000"), ("y", "#0000ff")]
    assert ax.get_legend().get_texts()[-1].get_text() == "no value"


def test_rare_categories_share_grey_and_pandas_keeps_its_order():
    kinds = pd.Categorical([1, 1, 2, 2, 3, 4], categories=[4, 3, 2, 1])
    ax = mf.plot(BARBELL, pos=ROW, colour_by=pd.Series(kinds), palette=["red", "blue"])
    assert categories(ax) == [("2", "#ff0000"), ("1", "#0000ff"), ("2 more", GREY)]


def test_categories_stay_text():
    texts = [*HOSTILE_LABELS[2:], "_hidden"]
    ax = mf.plot(BARBELL, colour_by=pd.Series(texts * 2, name="$a_{$"))
    ax.figure.savefig(io.BytesIO(), format="png")
    assert {text for text, _ in categories(ax)} == set(texts)


def test_numbers_run_through_the_colour_map_and_modules_have_their_mean():
    numbers, viridis = [10, 20, 30, 40, 50, 110], plt.get_cmap("viridis")

    def shades(**options):
        ax = mf.plot(BARBELL, pos=ROW, colour_by=numbers, palette="viridis", **options)
        assert ax.child_axes[0].get_ylim() == (10, 110)
        (discs,) = of_kind(ax, PathCollection)
        return discs.get_facecolors()[discs.get_offsets()[:, 0].argsort()]

    assert shades() == pytest.approx(viridis((np.array(numbers) - 10) / 100), abs=0.02)
    means = np.array([2 * 10 + 2 * 20 + 3 * 30, 3 * 40 + 2 * 50 + 2 * 110]) / 7
    assert shades(modules=True) == pytest.approx(viridis((means - 10) / 100), abs=0.02)


def test_a_few_whole_numbers_are_categories_and_a_module_has_the_one_with_most_flow():
    ax = mf.plot(BARBELL, pos=ROW, colour_by=[10, 10, 9, 10, 9, 9], modules=True)
    assert categories(ax) == [("9", PALETTE[0]), ("10", PALETTE[1])]
    assert disc_colours(ax) == [PALETTE[1], PALETTE[0]]


@pytest.mark.parametrize(
    ("palette", "expected"),
    [
        ("tab10", ["#1f77b4", "#ff7f0e"]),
        (plt.get_cmap("gray"), ["#000000", "#ffffff"]),
        (["C2", "xkcd:black"], ["#2ca02c", "#000000"]),
        ("red", ["#ff0000", "#ff0000"]),
    ],
)
def test_communities_take_any_palette(palette, expected):
    assert disc_colours(mf.plot(BARBELL, pos=ROW, palette=palette))[2:4] == expected


def test_any_result_goes_on_regions_with_their_holes():
    regions = squares([6, 5, 4, 3, 2, 1, 0])
    regions.loc[0, "geometry"] = box(0, 0, 1, 1) - box(0.3, 0.3, 0.7, 0.7)
    ax = mf.plot(BARBELL, regions=regions, label=False)
    colours = [colour_at(ax, x + 0.15, 0.5) for x in range(7)]
    assert colours == [PALETTE[0]] * 3 + [PALETTE[1]] * 3 + ["#e4e4e4"]
    assert colour_at(ax, 0.5, 0.5) == "#ffffff"
    ax = mf.plot(BARBELL, regions=regions, label=False, colour_by=list("abbbbb"))
    assert [colour_at(ax, x + 0.15, 0.5) for x in (0, 1)] == list(PALETTE[:2])


def test_species_need_no_region_and_degrees_keep_their_proportion():
    G = nx.Graph([(0, "oak"), (1, "oak"), (2, "pine")])
    regions = squares(range(3)).translate(10, 59.5).set_crs(4326)
    ax = mf.plot(G, features=["oak", "pine"], regions=regions, label=False)
    assert ax.get_aspect() == pytest.approx(2)
    assert [colour_at(ax, x + 10.5, 60) for x in range(3)] == [PALETTE[i] for i in (0, 0, 1)]
    with pytest.raises(ValueError, match="misses 2 of the nodes, such as 'oak'"):
        mf.plot(G, regions=regions)
