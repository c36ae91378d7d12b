"""The widget in a real JupyterLab, with a real kernel."""

import numpy as np
import pytest
from playwright.sync_api import expect
from support.pictures import (
    HOSTILE_LABELS,
    RECORD_TEXT,
    coloured,
    decoded,
    discs,
    drag,
    eventually,
    pixels,
    thickness,
    tooltip_at,
)

from multifocal.viewer.scene.palette import PALETTE

BLUE, ORANGE, GREEN = PALETTE[:3]


def slider(viewer, name):
    return viewer.get_by_role("slider", name=name)


def saved_picture(notebook, cell=0):
    outputs = "(cell) => jupyterapp.shell.currentWidget.model.toJSON().cells[cell].outputs"
    return decoded(notebook.page.evaluate(outputs, cell)[-1]["data"]["image/png"])


def selection(notebook):
    return lambda: sorted(notebook.value("v.selected"))


def test_the_controls_change_the_pixels_and_the_result_but_not_the_graph(notebook):
    viewer = notebook.show("before = repr(G.nodes(data=True)); v = mf.view(G); v")
    status = viewer.get_by_role("status")
    expect(status).to_have_text("3 communities, 3.385 bits")
    cliques = discs(viewer, BLUE) + discs(viewer, ORANGE)
    assert (len(cliques), len(discs(viewer, GREEN))) == (10, 8)

    viewer.get_by_role("switch", name="Variable time").press("Space")
    expect(status).to_have_text("4 communities, 3.341 bits")
    assert len(discs(viewer, GREEN)) == 4
    expect(slider(viewer, "Damping")).to_be_disabled()

    for _ in range(12):
        slider(viewer, "Markov time").press("ArrowRight")
    expect(status).to_have_text("2 communities, 3.906 bits")
    assert notebook.value("v.markov_time, v.variable, sorted(v.result[0])") == (
        2,
        False,
        list(range(10)),
    )
    merged = pixels(viewer)
    assert all(coloured(merged, BLUE)[round(at["y"]), round(at["x"])] for at in cliques)
    assert notebook.value("repr(G.nodes(data=True)) == before")

    notebook.value("setattr(v, 'markov_time', 1)")
    expect(status).to_have_text("4 communities, 3.341 bits")
    expect(slider(viewer, "Markov time")).to_have_attribute("aria-valuetext", "1")


def test_widths_follow_at_once_and_dragging_builds_no_queue(notebook, tmp_path):
    busy = tmp_path / "the kernel is busy while this file exists"
    busy.touch()
    viewer = notebook.show(
        "import os, time\n"
        "v = mf.view(nx.path_graph(2), pos=[(0, 0), (1, 0)], label=False)\n"
        "times = []\n"
        "def linger(change):\n"
        "    times.append(change.new)\n"
        f"    while os.path.exists({str(busy)!r}): time.sleep(0.05)\n"
        "v.observe(linger, 'markov_time')\n"
        "v"
    )
    before = pixels(viewer)
    middle = before.shape[1] / 2
    try:
        for _ in range(12):
            slider(viewer, "Markov time").press("ArrowRight")
        doubled = thickness(pixels(viewer), middle) / thickness(before, middle)
        assert doubled == pytest.approx(2, abs=0.05)
        expect(viewer.get_by_role("status")).to_have_attribute("aria-busy", "true")
    finally:
        busy.unlink()
    expect(viewer.get_by_role("status")).to_have_attribute("aria-busy", "false")
    assert notebook.value("times") == [1.06, 2]


def test_damping_thickens_only_the_sparse_parts(notebook):
    viewer = notebook.show("v = mf.view(G, mf.community_vmt(G), damping=3, label=False); v")
    first, second = discs(viewer, GREEN)[3:5]
    middle, above_cliques = (first["x"] + second["x"]) / 2, slice(0, round(first["y"]) + 30)
    thin, time = pixels(viewer), notebook.value("float(v.result.flow.node_time[13])")
    slider(viewer, "Damping").press("Home")
    eventually(lambda: notebook.value("v.result.damping"), 0)
    expect(viewer.get_by_role("status")).to_have_attribute("aria-busy", "false")
    thick = pixels(viewer)
    ratio = thickness(thick[above_cliques], middle) / thickness(thin[above_cliques], middle)
    assert ratio == pytest.approx(2.5 / time, rel=0.05)
    assert (thick[-60:] == thin[-60:]).all()


def test_hierarchy_and_levels(notebook):
    viewer = notebook.show("R = nx.ring_of_cliques(40, 4); v = mf.view(R); v")
    expect(viewer.get_by_role("combobox", name="Level")).to_be_hidden()
    viewer.get_by_role("switch", name="Hierarchical").check()
    viewer.get_by_role("combobox", name="Level").select_option("1")
    eventually(lambda: notebook.value("v.result.level"), 1)
    count = notebook.value("len(mf.community_vmt(R, hierarchical=True, level=1))")
    assert count < 40
    expect(viewer.get_by_role("status")).to_contain_text(f"{count} communities")


def test_selection_by_lasso_clicks_legend_search_and_python(notebook):
    viewer = notebook.show("v = mf.view(nx.relabel_nodes(G, lambda node: ('n', node))); v")
    stage, chain, selected = viewer.locator(".stage"), discs(viewer, GREEN), selection(notebook)
    right = max(disc["x"] for disc in discs(viewer, BLUE)) + 25
    top = min(disc["y"] for disc in discs(viewer, BLUE)) - 15
    bottom = stage.bounding_box()["height"] - 2

    viewer.get_by_role("button", name="Lasso").click()
    drag(viewer, [(5, top), (right, top), (right, bottom), (5, bottom)])
    eventually(selected, [("n", node) for node in range(5)])
    viewer.get_by_role("button", name="Lasso").click()

    stage.click(position=chain[3])
    eventually(selected, [("n", 13)])
    stage.click(position=chain[4], modifiers=["Shift"])
    eventually(selected, [("n", 13), ("n", 14)])
    stage.click(position=chain[3], modifiers=["Shift"])
    eventually(selected, [("n", 14)])

    viewer.get_by_role("button", name="Community 1:").press("Enter")
    eventually(selected, [("n", node) for node in range(5, 10)])
    viewer.get_by_role("combobox", name="Find a node").press_sequentially(", 17\n")
    eventually(selected, [("n", 17)])
    stage.press("Escape")
    eventually(selected, [])

    notebook.value("setattr(v, 'selected', [('n', 10), ('n', 11)])")
    eventually(lambda: (len(discs(viewer, GREEN)), len(discs(viewer, BLUE))), (2, 0))


def test_the_wheel_scrolls_the_page_unless_ctrl_is_held(notebook):
    notebook.run("print('\\n' * 80)")
    viewer = notebook.show("mf.view(G)")
    before, page = pixels(viewer), notebook.page
    viewer.locator(".stage").hover()
    top = viewer.bounding_box()["y"]
    page.mouse.wheel(0, 60)
    eventually(lambda: viewer.bounding_box()["y"] < top, True)
    assert np.array_equal(pixels(viewer), before)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    eventually(lambda: np.array_equal(pixels(viewer), before), False)
    viewer.locator(".stage").press("0")
    assert np.array_equal(pixels(viewer), before)


def test_typing_stays_in_the_viewer_but_the_notebooks_own_chords_work(notebook):
    box = notebook.show("mf.view(G)").get_by_role("combobox", name="Find a node")
    cells = notebook.page.locator(".jp-Cell")
    box.click()
    box.press_sequentially("abddxm")
    expect(box).to_have_value("abddxm")
    expect(cells).to_have_count(2)
    source = "jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel"
    notebook.page.evaluate(f"{source}.updateSource(0, 0, '# edited\\n')")
    box.press("Control+z")
    expect(box).not_to_have_value("abddxm")
    notebook.page.locator(".stage").press("Control+z")
    assert notebook.page.evaluate(f"{source}.getSource()") == "# edited\nmf.view(G)"
    box.press("Control+s")
    is_dirty = "jupyterapp.shell.currentWidget.model.dirty"
    eventually(lambda: notebook.page.evaluate(is_dirty), False)


def test_labels_stay_text(notebook):
    viewer = notebook.show(f"mf.view(nx.cycle_graph({HOSTILE_LABELS!r}))")
    named = set()
    for disc in discs(viewer, BLUE):
        viewer.locator(".stage").hover(position=disc)
        pixels(viewer)
        named.add(viewer.get_by_role("tooltip").locator("b").text_content())
    assert named == set(HOSTILE_LABELS)
    assert notebook.page.evaluate("window.hacked") is None


def test_the_theme_follows_jupyterlab(notebook):
    viewer = notebook.show("mf.view(G)")
    change = "(theme) => jupyterapp.commands.execute('apputils:change-theme', { theme })"
    for theme, is_dark in (("JupyterLab Dark", True), ("JupyterLab Light", False)):
        notebook.page.evaluate(change, theme)
        eventually(lambda: pixels(viewer)[0, 0, 0] < 60, is_dark)
        notebook.page.locator("#jupyterlab-splash").wait_for(state="detached")


def test_thirty_viewers_draw_on_one_page(notebook):
    notebook.run(
        "many = [mf.view(G, controls=False, height=100) for _ in range(30)]\n"
        "import ipywidgets; ipywidgets.VBox(many)"
    )
    expect(notebook.page.locator("[data-drawn]")).to_have_count(30)
    # Each must still be able to draw anew, and not just hold an old picture.
    notebook.value("[setattr(one, 'variable', False) for one in many]")
    for viewer in notebook.page.locator(".multifocal-viewer").all():
        expect(viewer.get_by_role("status")).to_contain_text("4 communities")
        assert coloured(pixels(viewer), PALETTE[3]).any()


def test_a_failed_search_is_reported_and_the_slider_returns(notebook):
    viewer = notebook.show("v = mf.view(G); v")
    notebook.run("def fail(*_): raise MemoryError('no room')\nv._solver.solve = fail")
    viewer = notebook.page.locator(".multifocal-viewer")
    slider(viewer, "Markov time").press("End")
    expect(viewer.get_by_role("alert")).to_have_text("The search failed: no room")
    expect(slider(viewer, "Markov time")).to_have_attribute("aria-valuetext", "1")
    assert notebook.value("v.markov_time, len(v.result)") == (1, 3)

    with pytest.raises(RuntimeError, match="no room"):
        notebook.value("setattr(v, 'markov_time', 3)")
    assert notebook.value("v.markov_time") == 1
    notebook.value("delattr(v._solver, 'solve'), setattr(v, 'variable', False)")
    expect(viewer.get_by_role("status")).to_contain_text("4 communities")
    expect(viewer.get_by_role("alert")).to_be_hidden()

    notebook.value("v.observe(lambda change: 1 / 0, 'variable')")
    viewer.get_by_role("switch", name="Variable time").check()
    expect(viewer.get_by_role("status")).to_contain_text("3 communities")
    expect(viewer.get_by_role("status")).to_have_attribute("aria-busy", "false")
    expect(viewer.get_by_role("alert")).to_be_hidden()


def test_a_search_from_python_says_so(notebook, tmp_path):
    busy = tmp_path / "the search goes on while this file exists"
    busy.touch()
    viewer = notebook.show(
        "import os, threading, time\n"
        "v = mf.view(G); solve = v._solver.solve\n"
        "def linger(*task):\n"
        f"    while os.path.exists({str(busy)!r}): time.sleep(0.05)\n"
        "    return solve(*task)\n"
        "v._solver.solve = linger\n"
        "v"
    )
    try:
        notebook.value("threading.Thread(target=setattr, args=(v, 'variable', False)).start()")
        expect(viewer.get_by_role("status")).to_have_attribute("aria-busy", "true")
    finally:
        busy.unlink()
    expect(viewer.get_by_role("status")).to_contain_text("4 communities")
    expect(viewer.get_by_role("status")).to_have_attribute("aria-busy", "false")


def test_changes_from_python_reach_the_picture(notebook):
    viewer = notebook.show("v = mf.view(G, label=False); v")
    notebook.value("exec('v.trail += [13, 14]')")
    eventually(lambda: pixels(viewer, layer=1).any(), True)
    notebook.value("exec('v.selected += [10]; v.selected.append(11)')")
    eventually(lambda: (len(discs(viewer, GREEN)), len(discs(viewer, BLUE))), (2, 0))
    notebook.value("v.selected.clear(), setattr(v, 'colour_by', ['a'] * 3 + ['b'] * 15)")
    eventually(lambda: (len(discs(viewer, BLUE)), len(discs(viewer, ORANGE))), (3, 15))
    for option, expected in (("time", "time"), ("values", ["a"] * 3 + ["b"] * 15)):
        viewer.get_by_role("combobox", name="Colour").select_option(option)
        eventually(lambda: notebook.value("v.colour_by"), expected)


def test_a_walks_player_fits_a_laptop_and_says_which_node_has_which_codeword(notebook):
    page = notebook.page
    page.evaluate(f"() => {{ {RECORD_TEXT} }}")
    notebook.show(
        "L = nx.ring_of_cliques(12, 5); p = mf.teaching.view_walk(L, walk=[7, 8] * 99); p"
    )
    words = notebook.value("list(mf.teaching.Code(L).codewords.values())")
    eventually(lambda: len(set(words) & set(page.evaluate("[...written]"))) > 30, True)
    assert page.evaluate("(word) => written.has(word)", words[7])

    before = saved_picture(notebook)
    page.locator(".widget-readout").fill("197")
    page.keyboard.press("Enter")
    expect(page.get_by_text("At node 8")).to_have_count(2)
    assert page.locator(".jp-OutputArea").first.bounding_box()["height"] < 560
    modular = page.locator(".multifocal-viewer").last
    assert tooltip_at(modular, discs(modular, BLUE)[0])[1] == "node"
    notebook.value("setattr(p, 'step', 1)")
    eventually(lambda: saved_picture(notebook).shape[0] < before.shape[0], True)


INTERRUPT_AT_BAR = """() => {
  const deadline = Date.now() + 60_000;
  const timer = setInterval(() => {
    const bar = document.querySelector(".jp-CodeCell .progress-bar");
    globalThis.barText = bar?.closest(".jp-OutputArea-output").innerText ?? "";
    if (!/\\d\\//.test(barText) && Date.now() < deadline) return;
    clearInterval(timer);
    jupyterapp.commands.execute("notebook:interrupt-kernel");
  }, 100);
}"""


def test_a_long_run_shows_a_bar_that_goes_when_it_is_interrupted(notebook):
    notebook.page.evaluate(INTERRUPT_AT_BAR)
    with pytest.raises(RuntimeError, match="KeyboardInterrupt"):
        notebook.run("mf.community_vmt(nx.grid_2d_graph(60, 60), num_trials=100_000)")
    assert "Searching" in notebook.page.evaluate("barText")
    expect(notebook.page.locator(".jp-CodeCell .progress-bar")).to_have_count(0)


def test_after_a_restart_the_slider_says_so_and_the_notebook_reopens_on_the_last_picture(notebook):
    page, execute = notebook.page, "(command) => jupyterapp.commands.execute(command)"
    viewer = notebook.show("v = mf.view(G); v")
    picture = page.get_by_role("img", name="communities,", include_hidden=True)
    expect(picture).to_be_hidden()
    assert not coloured(saved_picture(notebook), PALETTE[3]).any()
    viewer.get_by_role("switch", name="Variable time").uncheck()
    eventually(lambda: coloured(saved_picture(notebook), PALETTE[3]).any(), True)
    viewer.get_by_role("button", name="Community 3:").click()
    eventually(lambda: coloured(saved_picture(notebook), BLUE).any(), False)
    page.evaluate(execute, "docmanager:save")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    slider(viewer, "Markov time").press("End")
    expect(viewer.get_by_role("alert")).to_contain_text("Run the cell again")
    expect(viewer.get_by_role("status")).to_have_attribute("aria-busy", "false")
    expect(slider(viewer, "Markov time")).to_have_attribute("aria-valuetext", "1")

    page.evaluate(execute, "docmanager:save")
    notebook.reopen()
    expect(picture).to_be_visible()
    expect(picture).to_have_attribute("alt", "4 communities, 3.341 bits")
    error = page.get_by_text("model not found").and_(page.locator("div"))
    expect(error).to_be_attached()
    expect(error).to_be_hidden()


def test_a_tracks_step_and_selection_go_both_ways(notebook):
    viewer = notebook.show("v = mf.track({'a': G, 'b': G.subgraph(range(5, 10))}).view(); v")
    viewer.get_by_role("slider").fill("1")
    eventually(lambda: notebook.value("v.step"), "b")
    viewer.locator(".chips button").click()
    eventually(selection(notebook), [5, 6, 7, 8, 9])
    notebook.value("setattr(v, 'step', 'a')")
    expect(viewer.locator(".title")).to_have_text("a")


def test_the_layer_goes_both_ways_and_stays_through_a_search(notebook):
    layers = "{2020: nx.complete_graph('abcd'), 2021: nx.complete_graph('defg')}"
    viewer = notebook.show(f"v = mf.view({layers}, label=False); v")
    viewer.get_by_label("Layer").select_option(label="2021")
    eventually(lambda: notebook.value("v.show_layer"), 2021)
    viewer.locator(".chips button").click()
    eventually(selection(notebook), list("defg"))
    assert (len(discs(viewer, BLUE)), len(discs(viewer, ORANGE))) == (0, 4)

    notebook.value("setattr(v, 'markov_time', 64)")
    expect(viewer.get_by_role("status")).to_contain_text("1 community")
    assert len(discs(viewer, BLUE)) == 4
    notebook.value("setattr(v, 'selected', []), setattr(v, 'show_layer', None)")
    eventually(lambda: len(discs(viewer, BLUE)), 7)
