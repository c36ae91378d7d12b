from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex
from playwright.sync_api import expect
from support.pictures import discs, tooltip_at
from support.snapshots import cycles, tracked

import multifocal as mf
from multifocal.viewer.scene.palette import NEUTRAL, PALETTE

BLUE, ORANGE, TEAL = PALETTE[:3]


def blocks(ax, step):
    """From the top down: (top, bottom, colour)."""
    drawn = ax.collections[1]
    boxes = zip(
        (path.get_extents() for path in drawn.get_paths()), drawn.get_facecolor(), strict=True
    )
    return sorted((box.y0, box.y1, to_hex(c)) for box, c in boxes if box.x0 < step < box.x1)


def ribbons(ax):
    """(step, top and bottom at the left, top and bottom at the right)."""
    corners = (path.vertices for path in ax.collections[0].get_paths())
    return [(int(v[0, 0]), *v[[0, 7, 3, 4], 1]) for v in corners]


def test_blocks_are_as_high_as_their_flow_and_ribbons_as_that_of_their_nodes():
    ax = tracked(["abcdefg", "xyz"], ["abc", "defg", "xyzuvwrst"]).plot()
    heights = [{c: bottom - top for top, bottom, c in blocks(ax, step)} for step in (0, 1)]
    assert heights[0] == pytest.approx({BLUE: 0.7, ORANGE: 0.3})
    assert heights[1] == pytest.approx({BLUE: 4 / 16, TEAL: 3 / 16, ORANGE: 9 / 16})
    widths = sorted(
        (round(10 * (b - a), 6), round(16 * (d - c), 6)) for _, a, b, c, d in ribbons(ax)
    )
    assert widths == [(3, 3), (3, 3), (4, 4)]
    assert sorted(text.get_text() for text in ax.texts) == ["a", "a", "d", "r", "x"]


@pytest.mark.parametrize("seed", range(5))
def test_no_ribbons_cross_where_none_need_to(seed):
    random = np.random.default_rng(seed)
    nodes, cuts = random.permutation(90), 3 * random.permutation(np.arange(1, 30))
    ax = tracked(
        *([p.tolist() for p in np.split(nodes, np.sort(cuts[:n]))] for n in (11, 7, 4, 1))
    ).plot()
    assert len(ribbons(ax)) == 12 + 8 + 5
    for one, other in combinations(ribbons(ax), 2):
        assert one[0] != other[0] or (one[1] < other[1]) == (one[3] < other[3])


def test_small_communities_are_gathered_at_the_bottom():
    groups = [range(400), range(400, 700), *(range(n, n + 3) for n in range(700, 730, 3))]
    for options, count, rest in (({}, 2, 30), ({"max_communities": 1}, 1, 330)):
        ax = tracked(groups, groups).plot(**options)
        *named, (top, bottom, colour) = blocks(ax, 1)
        assert (len(named), bottom - top, colour) == (count, pytest.approx(rest / 730), NEUTRAL)
        assert {text.get_text() for text in ax.texts} >= {"#0", f"{12 - count} more"}


def test_near_equals_do_not_take_turns_in_the_grey_block():
    ax = tracked(["abcde", "uvwx", "pqr"], ["abc", "uvwx", "pqr"]).plot(max_communities=1)
    assert [[colour for *_, colour in blocks(ax, step)] for step in (0, 1)] == [[BLUE, NEUTRAL]] * 2
    assert blocks(ax, 1)[0][1] - blocks(ax, 1)[0][0] == pytest.approx(0.3)


def test_users_text_stays_text_and_names_do_not_overlap():
    steps = {
        f"$\\day{n}$": cycles(*np.roll(np.arange(60), n).reshape(-1, 3).tolist()) for n in range(12)
    }
    ax = mf.track(steps).plot(names={n: f"$\\name of {n}$" for n in range(60)}, palette=["red"])
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent().padded(-2) for text in ax.texts]
    assert len(boxes) > 40
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert {colour for *_, colour in blocks(ax, 3)} == {"#ff0000"}


@pytest.mark.parametrize(
    "graphs", [[nx.path_graph(3)], [nx.Graph()], [nx.path_graph(3), nx.Graph(), nx.empty_graph(2)]]
)
def test_single_and_empty_steps(graphs):
    track = mf.track(graphs)
    assert len(blocks(track.plot(), 0)) == bool(graphs[0])
    assert track.view().png().startswith(b"\x89PNG")


def test_refusals():
    track = tracked(["abc"], ["abc"])
    with pytest.raises(ValueError, match="max_communities is at most 200"):
        track.plot(max_communities=1000)
    with pytest.raises(TypeError, match="pictures of its own"):
        mf.view(track)
    with pytest.raises(ValueError, match="from 0 to 1, not 2"):
        track.view().step = 2


def years():
    groups = {2019: ["abcde", "xyz"], 2020: ["abc", "exyzw"], 2021: ["abc", "xyz"]}
    return mf.track({year: cycles(*each) for year, each in groups.items()})


POS = {node: (place, place % 2) for place, node in enumerate("abcdewxyz")}


def test_the_widget_and_its_step_move_together():
    track = years()
    viewer = track.view()
    viewer.step, viewer.selected = 2020, ["w", "d"]
    assert (viewer._stop, viewer.result, viewer.selected) == (1, track.results[1], ["w", "d"])
    viewer.set_state({"_stop": 2})
    assert (viewer.step, viewer.result) == (2021, track.results[2])


def test_the_page_keeps_places_colours_and_numbers(exported):
    viewer = exported(years().view(pos=POS, label=False), viewport={"width": 900, "height": 1000})
    blue, orange = discs(viewer, BLUE), discs(viewer, ORANGE)
    assert (len(blue), len(orange)) == (5, 3)

    canvas = viewer.locator(".alluvial canvas")
    canvas.click(position={"x": canvas.bounding_box()["width"] / 2, "y": 290})
    expect(viewer.locator(".title")).to_have_text("2020")
    assert (len(discs(viewer, BLUE)), len(discs(viewer, ORANGE))) == (3, 5)
    e = max(blue, key=lambda at: at["x"])
    assert tooltip_at(viewer, e)[:3] == ["e", "community", "1"]

    viewer.locator(".stage").click(position=e)
    way = viewer.locator(".way")
    expect(way).to_have_text("e: community 0 from 2019 → community 1 from 2020 → absent from 2021")
    viewer.get_by_label("Find a node").fill("d")
    viewer.get_by_label("Find a node").press("Enter")
    expect(viewer.locator(".title")).to_have_text("2019")
    expect(way).to_have_text("d: community 0 from 2019 → absent from 2020")

    canvas.click(position={"x": canvas.bounding_box()["width"] / 2, "y": 240})
    expect(way).to_have_text("The ways of 5 nodes")
    for switch in ("Modules", "Walkers"):
        viewer.get_by_label(switch).check()
    viewer.get_by_role("slider").fill("2")
    expect(viewer.locator(".status")).to_contain_text("2 communities")
    expect(viewer.locator(".title")).to_have_text("2021")


def test_a_layer_is_a_whole_column_and_a_map_of_its_own_nodes(exported):
    graphs = {"first": nx.complete_graph("abcde"), "second": nx.complete_graph("xyz")}
    graphs["third"] = nx.union(nx.complete_graph("abcd"), nx.complete_graph("xyz"))
    track = mf.track(mf.community_vmt(graphs, attribute=None))
    ax = track.plot()
    assert [sum(b - a for a, b, _ in blocks(ax, at)) for at in range(3)] == pytest.approx([1] * 3)
    assert {text.get_text() for text in ax.texts} <= set("abcdexyz")
    viewer = exported(track.view(pos=POS, label=False), viewport={"width": 900, "height": 1000})
    assert len(discs(viewer, BLUE)) == 5
    viewer.get_by_role("slider").fill("1")
    expect(viewer.locator(".title")).to_have_text("second")
    assert (len(discs(viewer, BLUE)), len(discs(viewer, ORANGE))) == (0, 3)
