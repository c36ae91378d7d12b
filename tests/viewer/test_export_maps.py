"""Streets, regions and the user's own colours in the exported page."""

import networkx as nx
import pytest
from playwright.sync_api import expect
from support.maps import squares, streets
from support.pictures import coloured, discs, pixels, tooltip_at

import multifocal as mf
from multifocal.viewer.scene.palette import NO_VALUE, PALETTE

BLUE, ORANGE = PALETTE[:2]
BARBELL = nx.barbell_graph(3, 0)


def inked(picture):
    return picture[..., 0] < 128


def test_streets_follow_their_lines_and_tell_their_directions_apart(exported):
    G = streets()
    widget = mf.view(G, label=False, damping=0, link_scale=3, partition=[set(G)])
    viewer = exported(widget)
    ink = inked(pixels(viewer))
    left, right = ink.any(axis=0).nonzero()[0][[0, -1]]
    # Here the upper street runs level, and the chord between its ends would too.
    x = int(left + (right - left) * 45 / 160)
    rows = ink[:, x].nonzero()[0]
    upper = rows[rows < rows[0] + 40]
    assert (rows[-1] - rows[0]) / (right - left) == pytest.approx(67 / 160, abs=0.03)
    assert not ink[upper[-1] + 1 : rows[-1] - 40, x].any()
    above, below = ({"x": x, "y": int(y)} for y in upper[[0, -1]])
    assert [tooltip_at(viewer, at)[0] for at in (above, below)] == ["b → a", "a → b"]

    widget.arrows, widget.trail = True, ["a", "b"]
    viewer = exported(widget)
    assert inked(pixels(viewer)).sum() > ink.sum() + 100
    assert pixels(viewer, layer=1)[int(upper.mean()), x, 3] > 200


def test_regions_are_areas_that_can_be_pointed_at_and_selected(exported):
    viewer = exported(mf.view(BARBELL, regions=squares(range(7)), label=False))
    picture = pixels(viewer)
    height, width = picture.shape[:2]
    at = [{"x": round((x + 0.2) * width / 7), "y": height // 2 + 30} for x in range(7)]

    def filled(colour):
        mask = coloured(pixels(viewer), colour)
        return [node for node in range(7) if mask[at[node]["y"], at[node]["x"]]]

    assert (filled(BLUE), filled(ORANGE), filled("#e4e4e4")) == ([0, 1, 2], [3, 4, 5], [6])
    assert tooltip_at(viewer, at[4])[:3] == ["4", "community", "1"]
    viewer.locator(".stage").click(position=at[4])
    assert (filled(BLUE), filled(ORANGE)) == ([], [4])


def test_categories_and_numbers_have_colours_a_key_and_a_tooltip(exported):
    pos = [(node, node % 2) for node in BARBELL]
    sides = ["<b>", "<b>", "x", "x", "x", None]
    viewer = exported(mf.view(BARBELL, pos=pos, colour_by=sides, palette=["red", "blue"]))
    assert [len(discs(viewer, colour)) for colour in ("red", "blue", NO_VALUE)] == [2, 3, 1]
    expect(viewer.get_by_role("img", name="<b>, x, no value")).to_be_visible()
    assert tooltip_at(viewer, discs(viewer, "red")[0])[3:5] == ["value", "<b>"]
    viewer.get_by_role("switch", name="Modules").check()
    assert [len(discs(viewer, colour)) for colour in ("red", "blue")] == [1, 1]

    numbers = [0.003, 5e6, 5e6, 5e6, 5e6, 1e7]
    viewer = exported(mf.view(BARBELL, pos=pos, colour_by=numbers, palette=["red", "blue"]))
    assert [len(discs(viewer, colour)) for colour in ("red", "purple", "blue")] == [1, 4, 1]
    assert tooltip_at(viewer, discs(viewer, "red")[0])[3:5] == ["value", "0.003"]
    expect(viewer.get_by_role("img", name="0.003, 10000000")).to_be_visible()
