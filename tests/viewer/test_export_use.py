"""Finding one's way in the exported page: on a desk, on a phone and in the manual."""

from pathlib import Path

import networkx as nx
import pytest
from playwright.sync_api import expect
from support.pictures import RECORD_TEXT, discs, eventually, pixels, tooltip_at

import multifocal as mf
from multifocal.viewer.scene.palette import PALETTE

BLUE, ORANGE, GREEN = PALETTE[:3]
EXAMPLE = mf.examples.cliques_and_chain()
NESTED = {node: (0, node // 5) if node < 10 else (1,) for node in EXAMPLE}
PHONE = {"viewport": {"width": 420, "height": 800}, "has_touch": True, "is_mobile": True}


def find(viewer, text):
    box = viewer.get_by_role("combobox", name="Find a node")
    box.fill(text)
    box.press("Enter")


def centre(viewer):
    height, width = pixels(viewer).shape[:2]
    return {"x": width / 2, "y": height / 2}


def press(viewer, name):
    button = viewer.get_by_role("button", name=name)
    expect(button).to_be_enabled()
    button.click()


def test_a_hierarchys_tooltip_has_the_legends_number_and_the_path(exported):
    widget = mf.view(EXAMPLE, NESTED)
    viewer = exported(widget)
    node, _, community, _, path, *_ = tooltip_at(viewer, discs(viewer, GREEN)[0])
    assert int(community) == widget.result.to_dict()[int(node)] == 2
    assert path == "1"


def test_the_numbers_beside_the_slider_are_for_its_time_or_say_otherwise(exported):
    widget = mf.view(EXAMPLE, markov_time=1.3, title="Chain &\ncliques")
    viewer, found = exported(widget), f"3 communities, {widget.result.codelength:.3f} bits"
    assert viewer.page.title() == "Chain & cliques"
    assert viewer.locator(".title").bounding_box()["height"] > 30
    slider, status = viewer.get_by_role("slider"), viewer.get_by_role("status")
    slider.fill("36")
    expect(status).to_have_text(f"Found at time 1.3: {found}")
    slider.fill("5")
    expect(status).to_have_text(found)

    viewer = exported(mf.view(EXAMPLE, "planted", variable=False))
    assert viewer.page.title() == "map"
    for step, time in (("36", 8), ("-23", 0.265)):
        viewer.get_by_role("slider").fill(step)
        bits = mf.codelength(EXAMPLE, "planted", variable=False, markov_time=time)
        expect(viewer.get_by_role("status")).to_have_text(f"3 communities, {bits:.3f} bits")
        expect(viewer.locator(".title")).to_have_text(f"Constant time {time}")


def test_a_node_is_found_inside_its_module_and_modules_have_their_numbers(exported):
    G = nx.convert_node_labels_to_integers(nx.grid_2d_graph(20, 20))
    viewer = exported(mf.view(G, modules=True), RECORD_TEXT)
    assert {"#0", "#1"} <= set(viewer.page.evaluate("[...written]"))
    find(viewer, "399")
    assert tooltip_at(viewer, centre(viewer))[0] == "399"


def test_a_species_is_found_where_it_lives(exported):
    G = nx.Graph([(region, f"species {region // 2}") for region in range(200)])
    pos = {region: divmod(region, 10) for region in range(200)}
    viewer = exported(mf.view(G, features=set(G) - set(pos), pos=pos, label=False))
    find(viewer, "species 99")
    lit = [disc for colour in PALETTE[:-1] for disc in discs(viewer, colour)]
    assert {tooltip_at(viewer, disc)[0] for disc in lit} == {"198", "199"}


def test_any_label_exports_and_is_found_from_its_suggestion(exported):
    labels = ["two  spaces", "line\nbreak", "long " * 60, "lone \ud800"]
    pos = [(node, 0) for node in range(4)]
    viewer = exported(mf.view(nx.complete_graph(4), pos=pos, label=labels, title="\udc00"))
    places = discs(viewer, BLUE)
    for label, place in zip(labels, places, strict=True):
        viewer.get_by_role("combobox", name="Find a node").fill(label[:4])
        find(viewer, viewer.locator("datalist option").get_attribute("value"))
        (lit,) = discs(viewer, BLUE)
        assert lit == pytest.approx(place, abs=1)


def test_an_open_community_stays_open_at_another_time(exported):
    sweep = mf.sweep(EXAMPLE, markov_times=[1, 2], variable=False)
    viewer = exported(mf.view(sweep, modules=True))

    def count():
        return sum(len(discs(viewer, colour)) for colour in PALETTE[:4])

    viewer.get_by_role("slider").press("Home")
    find(viewer, "3")
    viewer.locator(".stage").press("Escape")
    assert count() == 5 + 3
    viewer.get_by_role("slider").press("End")
    assert count() == 10 + 1
    viewer.get_by_role("slider").press("Home")
    assert count() == 5 + 3


def test_a_parent_closes_on_its_own_and_escape_clears_the_legends_selection(exported):
    viewer = exported(mf.view(EXAMPLE, NESTED, level=1, modules=True, variable=False))

    def counts():
        return len(discs(viewer, BLUE)), len(discs(viewer, ORANGE))

    for community in (0, 1):
        press(viewer, f"Community {community}:")
        press(viewer, "Open selected")
    press(viewer, "Community 0:")
    assert counts() == (2, 0)
    viewer.page.keyboard.press("Escape")
    assert counts() == (2, 8)
    press(viewer, "Community 0:")
    press(viewer, "Close selected")
    viewer.page.keyboard.press("Escape")
    assert counts() == (1, 8)


def test_on_a_phone_a_tap_tells_details_and_two_fingers_zoom(exported):
    viewer = exported(mf.view(EXAMPLE, label=False), **PHONE)
    stage, node = viewer.locator(".stage"), discs(viewer, GREEN)[3]
    stage.tap(position={"x": node["x"], "y": node["y"] - 12})
    expect(viewer.get_by_role("tooltip")).to_contain_text("13community2flow3.13%")
    stage.tap(position={"x": 3, "y": 3})
    expect(viewer.get_by_role("tooltip")).to_be_hidden()

    box, screen = stage.bounding_box(), viewer.page.context.new_cdp_session(viewer.page)
    x, y = box["x"] + node["x"], box["y"] + node["y"]
    gap = discs(viewer, GREEN)[4]["x"] - node["x"]
    for kind, reaches in (("Start", [-30, 30]), ("Move", [-60, 60]), ("End", [])):
        fingers = [{"x": x + reach, "y": y} for reach in reaches]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    right = [disc["x"] - node["x"] for disc in discs(viewer, GREEN) if disc["x"] > node["x"] + 5]
    assert right[0] == pytest.approx(2 * gap, rel=0.05)


def test_on_a_phone_panels_wrap_and_titles_are_whole(exported):
    results = [mf.community_vmt(EXAMPLE, variable=False, markov_time=time) for time in (1, 2)]
    viewer = exported(mf.view(results), **PHONE)
    first, second = (stage.bounding_box() for stage in viewer.locator(".stage").all())
    assert first["x"] == second["x"]
    assert first["width"] > 380
    for title in viewer.locator(".title").all():
        assert title.evaluate("(title) => title.scrollWidth <= title.clientWidth")
    assert viewer.page.evaluate("document.documentElement.scrollWidth") == 420


def test_the_manuals_map_follows_its_theme(browser, tmp_path):
    mf.view(EXAMPLE).to_html(tmp_path / "map.html")
    style = (Path(__file__).parents[2] / "docs" / "_static" / "manual.css").read_text()
    frame = '<body data-theme="auto"><iframe class="flow-map" src="map.html"></iframe>'
    (tmp_path / "index.html").write_text(f"<style>{style}</style>{frame}")
    with browser.new_context(color_scheme="no-override") as context:
        page = context.new_page()
        page.goto((tmp_path / "index.html").as_uri())
        viewer = page.frame_locator("iframe").locator(".multifocal-viewer")
        for theme in ("dark", "light"):
            page.evaluate("(theme) => { document.body.dataset.theme = theme }", theme)
            eventually(lambda: pixels(viewer)[0, 0, 0] < 60, theme == "dark")
