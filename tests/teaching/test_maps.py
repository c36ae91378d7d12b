import geopandas as gpd
import networkx as nx
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from shapely import box

import multifocal as mf
from multifocal.teaching import plot_regions

WHITE = (255, 255, 255)


@pytest.fixture(scope="module")
def analysis():
    """Two cliques, and between them node 4, whose side the resampled weights decide."""
    G = nx.Graph()
    for clique in (range(4), range(5, 9)):
        G.add_edges_from(nx.complete_graph(clique).edges, weight=60)
    G.add_edges_from([(3, 4), (4, 5)], weight=20)
    return mf.significance(G, 40, resample=True, variable=False, markov_time=2)


def strip(nodes, gap=0.0):
    return gpd.GeoSeries({x: box(x, 0, x + 1 - gap, 1) for x in nodes})


def drawn(analysis, regions):
    """The axes, and a function that reads the colour at a point of the map."""
    canvas = FigureCanvasAgg(Figure(figsize=(10, 2)))
    ax = plot_regions(analysis, regions, canvas.figure.subplots())
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3].astype(int)

    def colour_at(x, y=0.5):
        column, row = ax.transData.transform((x, y)).astype(int)
        return tuple(pixels[row, column])

    return ax, colour_at


def test_colour_is_community_and_opacity_is_support(analysis):
    _, colour_at = drawn(analysis, strip(reversed(range(10))))
    left, right = {colour_at(x + 0.5) for x in range(4)}, {colour_at(x + 0.5) for x in range(5, 9)}
    assert len(left) == len(right) == 1
    assert left != right

    support = analysis.support[analysis.nodes.index(4)]
    assert 0.2 < support < 0.9
    partner = min(next(nodes for nodes in analysis.best if 4 in nodes) - {4})
    faded = support * np.array(colour_at(partner + 0.5)) + (1 - support) * 255
    assert colour_at(4.5) == pytest.approx(faded, abs=2)
    assert colour_at(9.5) == (228, 228, 228)


@pytest.mark.parametrize("gap", [0, 0.002])
def test_borders_are_as_strong_as_the_separation(analysis, gap):
    ax, _ = drawn(analysis, strip(range(9), gap))
    (lines,) = (found for found in ax.collections if isinstance(found, LineCollection))
    at = [round(segment[:, 0].mean()) for segment in lines.get_segments()]
    assert sorted(at) == [4, 5]
    separation = np.array([analysis.separation(x - 1, x) for x in at])
    assert lines.get_colors()[:, 3] == pytest.approx(separation)
    assert np.ptp(lines.get_linewidths() / separation) == pytest.approx(0)


def test_a_tiny_island_gets_a_dot(analysis):
    regions = strip(range(9))
    regions[0] = box(0.5, 0.5, 0.501, 0.501)
    _, colour_at = drawn(analysis, regions)
    assert colour_at(0.5) == colour_at(1.5) != WHITE


def test_regions_that_do_not_match_the_nodes_are_refused(analysis):
    with pytest.raises(ValueError, match="misses 1 of the nodes, such as 8"):
        plot_regions(analysis, strip(range(8)))
    with pytest.raises(ValueError, match="3 more than once"):
        plot_regions(analysis, strip(range(9)).rename({4: 3}))
    with pytest.raises(TypeError, match="significance"):
        plot_regions(analysis.best, strip(range(9)))
