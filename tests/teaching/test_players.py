import html
import io
import re

import igraph as ig
import networkx as nx
import pytest
from matplotlib.image import imread

import multifocal as mf
from multifocal.teaching import Code, greedy_merging, view_walk
from multifocal.teaching.captions import Word, as_html, captioned_png

BARBELL, HALVES = nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]
WALK = [0, 2, 3, 4, 3]


def captions(player):
    """Each panel's paragraphs, as plain text."""
    panels = player.children[1].children
    paragraphs = (re.findall(r"<div>(.*?)</div>", panel.children[1].value) for panel in panels)
    return [[html.unescape(re.sub("<.*?>", "", text)) for text in panel] for panel in paragraphs]


def test_both_strings_grow_with_the_walk():
    player = view_walk(BARBELL, iter(HALVES), WALK)
    codes = [Code(BARBELL), Code(BARBELL, HALVES)]
    for step in (0, 2, 4, 1):
        player.step = step
        so_far = WALK[: step + 1]
        for viewer, code, caption in zip(player.viewers, codes, captions(player), strict=True):
            assert viewer.trail == so_far
            assert viewer.label == [code.codewords[node] for node in BARBELL]
            assert re.sub("[ →]", "", caption[1]) == code.encode(so_far)
            assert caption[0].startswith(f"{len(code.encode(so_far))} bits")


def test_the_slider_and_the_step_move_together():
    player = view_walk(BARBELL, HALVES, WALK)
    _, slider = player.children[0].children
    slider.value = 3
    assert (player.step, player.viewers[1].trail) == (3, WALK[:4])
    player.step = 1
    assert slider.value == 1
    with pytest.raises(ValueError, match="0 to 4"):
        player.step = 5


def test_by_default_it_finds_modules_and_a_walk_and_leaves_the_graph_alone():
    g = ig.Graph.from_networkx(BARBELL)
    g.vs["name"] = list("fedcba")
    player = view_walk(g)
    assert [len(viewer.result) for viewer in player.viewers] == [1, 2]
    assert "community_vmt" not in g.vs.attributes()
    player.step = 59
    assert player.viewers[0].trail[-1] in g.neighbors(player.viewers[0].trail[-2])


def test_the_static_picture_shows_the_end_wherever_the_slider_is():
    player = view_walk(BARBELL, HALVES, WALK)
    picture = player._repr_mimebundle_()["image/png"]
    assert (player.step, player.viewers[0].trail) == (0, [0])
    player.step = 4
    assert picture == player.png() != view_walk(BARBELL, HALVES, WALK[:1]).png()


@pytest.mark.parametrize("walk", [[], [0, 1] * 1001])
def test_a_walk_that_cannot_be_shown_is_refused(walk):
    with pytest.raises(ValueError, match="1 to 2,000 steps"):
        view_walk(BARBELL, HALVES, walk)


def test_a_search_shows_each_steps_partition_and_what_changed():
    steps = greedy_merging(mf.examples.cliques_and_chain(), damping=0)
    player = steps.view()
    (viewer,) = player.viewers
    for number in (0, 5, len(steps) - 1, 2):
        player.step = number
        assert list(viewer.result) == list(steps[number].communities)
        assert set(viewer.selected) == steps[number].nodes
        assert f"{steps[number].codelength:.4f} bits" in captions(player)[0][0]


def test_captions_stay_text():
    caption = [[Word("<b>"), Word("$a_{$", "#0077bb", marked=True)]]
    assert "<b>" not in as_html(caption)
    picture = mf.view(BARBELL).png()
    short, long = (imread(io.BytesIO(captioned_png([picture], [caption * n]))) for n in (1, 5))
    assert len(long) > len(short)
