"""The exported page in a browser that is offline, and all that the viewer does without a kernel."""

import networkx as nx
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from support.pictures import (
    HOSTILE_LABELS,
    RECORD_TEXT,
    coloured,
    discs,
    drag,
    eventually,
    pixels,
    thickness,
    tooltip_at,
)

import multifocal as mf
from multifocal.viewer.scene.palette import PALETTE, TIME_RAMP

BLUE, ORANGE, GREEN = PALETTE[:3]
EXAMPLE = mf.examples.cliques_and_chain()


def between(one, other):
    return {axis: (one[axis] + other[axis]) / 2 for axis in "xy"}


def test_hovering_tells_flows_and_times(exported):
    viewer = exported(mf.view(EXAMPLE, damping=0))
    first, second = discs(viewer, GREEN)[3:5]
    # Of 64 link ends the node has 2, and its degree is 2 where the highest is 5.
    node = ["13", "community", "2", "flow", "3.13%", "local time", "2.5"]
    assert tooltip_at(viewer, first) == node
    assert tooltip_at(viewer, between(first, second)) == ["13 – 14", "flow", "7.81%", "time", "2.5"]


def test_colour_by_time_runs_from_the_densest_node_to_the_chain(exported):
    viewer = exported(mf.view(EXAMPLE, damping=0))
    chain = discs(viewer, GREEN)
    viewer.get_by_role("combobox", name="Colour").select_option("time")
    assert len(discs(viewer, TIME_RAMP[0])) == 8
    slowest = coloured(pixels(viewer), TIME_RAMP[-1])
    assert all(slowest[round(disc["y"]), round(disc["x"])] for disc in chain)
    expect(viewer.get_by_role("img", name="Local time 1, 2.5")).to_be_visible()


def test_a_sweeps_slider_steps_through_its_solutions(exported):
    viewer = exported(mf.view(mf.sweep(EXAMPLE, markov_times=[2, 1], variable=False)))
    for key, outcome in (("Home", "4 communities, 3.341"), ("End", "2 communities, 3.906")):
        viewer.get_by_role("slider", name="Markov time").press(key)
        expect(viewer.get_by_role("status")).to_contain_text(outcome)


def test_panels_share_layout_scale_and_camera(exported):
    G = nx.path_graph(2)
    results = [mf.community_vmt(G, markov_time=time) for time in (1, 3)]
    viewer = exported(mf.view(results, pos=[(0, 0), (1, 0)], link_scale=2))
    one, three = pixels(viewer, 0), pixels(viewer, 1)
    middle = one.shape[1] / 2
    assert thickness(three, middle) / thickness(one, middle) == pytest.approx(3, abs=0.1)
    before = discs(viewer, BLUE, panel=1)[0]
    drag(viewer, [(100, 30), (130, 50)], panel=0)
    after = discs(viewer, BLUE, panel=1)[0]
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((30, 20), abs=1)


def test_at_long_times_the_key_changes_instead_of_the_widths(exported):
    def width_and_key(time):
        G = nx.path_graph(2)
        viewer = exported(mf.view(G, pos=[(0, 0), (1, 0)], markov_time=time, label=False))
        picture, key = pixels(viewer), viewer.locator(".key").get_attribute("aria-label")
        return thickness(picture, picture.shape[1] / 2), float(
            key.split()[-1][:-1].replace(",", "")
        )

    width, flow = width_and_key(5)
    assert width_and_key(50) == pytest.approx((width, 10 * flow), rel=0.01)


def test_a_map_of_regions_is_in_proportion_and_without_their_species(exported):
    G = nx.Graph([("a", "ash"), ("b", "ash"), ("c", "ash")])
    pos = {"a": (10.25, 59.75), "b": (11.25, 59.75), "c": (10.75, 60.25)}
    viewer = exported(mf.view(G, features=["ash"], pos=pos, label=False))
    a, c, b = discs(viewer, BLUE)
    # At latitude 60, one degree east is as far as half a degree north.
    assert b["x"] - a["x"] == pytest.approx(a["y"] - c["y"], abs=2)
    assert tooltip_at(viewer, c)[0] == "c"
    assert not coloured(pixels(viewer), BLUE)[round(c["y"]) + 40 : round(a["y"]) - 40].any()
    expect(viewer.get_by_role("img", name="Link flow")).to_have_count(0)


def test_modules_open_down_to_their_nodes(exported):
    paths = {node: (0, node // 5) if node < 10 else (1,) for node in EXAMPLE}
    viewer = exported(mf.view(EXAMPLE, paths, level=1, modules=True, variable=False))
    (cliques,), (chain,) = discs(viewer, BLUE), discs(viewer, ORANGE)
    # Two of the 32 links join the cliques to the chain.
    assert tooltip_at(viewer, between(cliques, chain))[1:3] == ["flow", "6.25%"]
    viewer.locator(".stage").dblclick(position=cliques)
    first, _ = discs(viewer, BLUE)
    assert tooltip_at(viewer, first)[:5] == ["#0:0", "community", "0", "path", "0:0"]
    viewer.locator(".stage").dblclick(position=first)
    assert len(discs(viewer, BLUE)) == 5 + 1
    viewer.get_by_role("button", name="Close all").click()
    assert discs(viewer, BLUE) == [cliques]

    viewer.get_by_role("button", name="Community 1:").press("Enter")
    open_selected = viewer.get_by_role("button", name="Open selected")
    expect(open_selected).to_be_enabled()  # at the next frame, which a key press doesn't wait for
    open_selected.press("Enter")
    assert len(discs(viewer, ORANGE)) == 8


def test_zooming_in_brings_more_labels(exported):
    viewer = exported(mf.view(nx.les_miserables_graph()), RECORD_TEXT)
    at_first = set(viewer.page.evaluate("[...written]"))
    assert "Valjean" in at_first
    assert "Napoleon" not in at_first
    viewer.locator(".stage").hover(position=discs(viewer, PALETTE[4])[-1])
    viewer.page.keyboard.down("Control")
    for _ in range(3):
        viewer.page.mouse.wheel(0, -100)
    eventually(lambda: viewer.page.evaluate("written.has('Napoleon')"), True)


def test_the_numbers_of_many_nodes_wait_for_a_zoom(exported):
    viewer = exported(mf.view(nx.convert_node_labels_to_integers(nx.grid_2d_graph(20, 20))))
    assert not pixels(viewer, layer=1).any()
    viewer.get_by_role("button", name="Zoom in").click()
    assert pixels(viewer, layer=1).any()


def test_walkers_move_and_a_trail_shows(exported):
    widget = mf.view(EXAMPLE, label=False)
    viewer = exported(widget)
    assert not pixels(viewer, layer=1).any()
    viewer.get_by_role("switch", name="Walkers").check()
    assert not np.array_equal(pixels(viewer, layer=1), pixels(viewer, layer=1))

    widget.trail = [13, 14]
    viewer = exported(widget)
    step = between(*discs(viewer, GREEN)[3:5])
    assert pixels(viewer, layer=1)[round(step["y"]), round(step["x"]), 3] > 200


def test_support_is_opacity(exported):
    analysis = mf.significance(nx.cycle_graph(12), num_runs=20, variable=False)
    viewer = exported(mf.view(analysis, pos=[(node, 0) for node in range(12)]))
    picture = pixels(viewer)
    opaque = sum(len(discs(viewer, colour)) for colour in PALETTE[: len(analysis.best)])
    assert opaque == np.count_nonzero(analysis.support == 1) < 12
    assert (picture[picture.shape[0] // 2, :, :3] < 250).any()


def test_direction_loops_and_features_show(exported):
    pos = [(0, 0), (1, 0)]
    arrow = pixels(exported(mf.view(nx.DiGraph([(0, 1)]), pos=pos, label=False)))
    widths = [thickness(arrow, x) for x in range(80, arrow.shape[1] - 75)]
    assert np.argmax(widths) > 0.9 * len(widths)
    assert max(widths) > 1.5 * widths[0]

    viewer = exported(mf.view(nx.Graph([(0, 0), (0, 1)]), pos=pos))
    node = discs(viewer, BLUE)[0]
    above = (pixels(viewer)[: round(node["y"]), :, 0] < 150).nonzero()
    assert tooltip_at(viewer, {"x": int(above[1][0]), "y": int(above[0][0]) + 1})[0] == "0 – 0"

    viewer = exported(mf.view(nx.path_graph(2), pos=pos, features=[1], node_scale=2))
    recorded = discs(viewer, BLUE)[0]
    feature = {"x": pixels(viewer).shape[1] - recorded["x"], "y": recorded["y"]}
    assert coloured(pixels(viewer), "white")[round(feature["y"]), round(feature["x"])]
    assert "not recorded" in tooltip_at(viewer, feature)


def test_dark_dense_screens_and_saving(exported):
    viewer = exported(mf.view(EXAMPLE), color_scheme="dark", device_scale_factor=2)
    picture = pixels(viewer)
    assert picture.shape[1] == 2 * viewer.locator(".stage").bounding_box()["width"]
    assert picture[0, 0, :3].max() < 60
    with viewer.page.expect_download() as download:
        viewer.get_by_role("button", name="Save as PNG").click()
    saved = np.asarray(Image.open(download.value.path()))
    assert coloured(saved, GREEN).sum() == pytest.approx(coloured(picture, GREEN).sum(), rel=0.3)


def test_labels_and_titles_stay_text(exported):
    title = "</script><!--<script>"
    viewer = exported(mf.view(nx.cycle_graph(HOSTILE_LABELS), title=title), RECORD_TEXT)
    assert set(HOSTILE_LABELS) <= set(viewer.page.evaluate("[...written]"))
    expect(viewer.locator(".title")).to_have_text(title)
    assert viewer.page.evaluate("window.hacked") is None


def test_without_webgl_there_is_a_picture_and_a_reason(exported):
    viewer = exported(
        mf.view(EXAMPLE),
        """const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
        };""",
    )
    expect(viewer.get_by_text("WebGL")).to_be_visible()
    picture = viewer.get_by_role("img", name="3 communities")
    eventually(lambda: picture.evaluate("(image) => image.naturalWidth > 300"), True)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_graphs_without_links_draw(exported, count):
    viewer = exported(mf.view(nx.empty_graph(count), walkers=True, modules=count == 3))
    assert len(discs(viewer, PALETTE[-1])) == count
