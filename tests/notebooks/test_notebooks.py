import runpy
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from support.real_data import needs_real_data, needs_school

RUN = runpy.run_path(Path(__file__).parents[2] / "notebooks" / "run.py")
execute, faults, NOTEBOOKS = RUN["execute"], RUN["faults"], RUN["NOTEBOOKS"]


def pictures(notebook):
    """How many pictures each cell shows."""
    return [
        sum("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
        for cell in notebook.cells
    ]


def with_data_mark(path):
    text = path.read_text(encoding="utf-8")
    needs = {"mf.datasets.": needs_real_data, "mf.datasets.primary_school": needs_school}
    marks = [mark for call, mark in needs.items() if call in text]
    return pytest.param(path, marks=marks, id=path.stem)


@pytest.mark.parametrize("path", [with_data_mark(path) for path in NOTEBOOKS])
def test_it_runs_and_draws_what_the_saved_one_shows(path):
    executed = execute(path, runs=4)
    assert faults(executed) == []
    assert pictures(executed) == pictures(nbformat.read(path, as_version=4))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_saved_one_is_fit_to_read_without_running(path):
    saved = nbformat.read(path, as_version=4)
    assert faults(saved) == []
    assert sum(pictures(saved)) > 0
    assert not any(cell.source.count("RUNS =") > 1 for cell in saved.cells)


def test_the_saved_figure_2_has_the_block_model():
    (path,) = (path for path in NOTEBOOKS if path.stem == "02-two-limits")
    cells = nbformat.read(path, as_version=4).cells
    printed = [output.get("text", "") for cell in cells for output in cell.get("outputs", [])]
    assert any(text.startswith("The block model is from graph-tool") for text in printed)


@pytest.mark.parametrize(
    ("output", "fault"),
    [
        (new_output("stream", text="saved to /home/me/data"), "path /home/me/data"),
        (new_output("stream", name="stderr", text="careful"), "warning: careful"),
        (new_output("display_data", {RUN["WIDGET"]: {}}), "live widget"),
        (new_output("display_data", {"image/png": "A" * 1_500_000}), "the limit is"),
    ],
)
def test_an_unfit_output_is_found(output, fault):
    (found,) = faults(new_notebook(cells=[new_code_cell(execution_count=1, outputs=[output])]))
    assert fault in found
