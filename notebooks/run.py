"""Execute the notebooks with their full runs, and save them fit to commit.

    python notebooks/run.py [NOTEBOOK ...]

The kernel is this Python. The block model's curve needs graph-tool to be importable in it.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parent
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
MAX_BYTES = 1_500_000
WIDGET = "application/vnd.jupyter.widget-view+json"
SAVED_PICTURE = 'class="multifocal-picture-'
# Any other backend that the environment names would leave the figures out.
INLINE = "module://matplotlib_inline.backend_inline"
LOCAL_PATH = re.compile(r"(?<![\w.:/<])/(?:home|Users|root|tmp|work|usr|opt|var)/\S*|\b[A-Z]:\\\S*")


def execute(path: Path, runs: int | None = None) -> nbformat.NotebookNode:
    """Run a notebook in an empty folder. `runs` replaces the `RUNS` of its cell tagged "runs"."""
    notebook = nbformat.read(path, as_version=4)
    if runs is not None:
        for cell in notebook.cells:
            if "runs" in cell.metadata.get("tags", []):
                cell.source += f"\nRUNS = {runs}"
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(
            notebook,
            timeout=1800,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        ).execute(cwd=folder, env=os.environ | {"MPLBACKEND": INLINE})
    make_static(notebook)
    return notebook


def make_static(notebook: nbformat.NotebookNode) -> None:
    """Drop the widgets, and leave the plain pictures that follow the viewers among them."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            if WIDGET in data:
                cell.outputs.remove(output)
            elif SAVED_PICTURE in data.get("text/html", ""):
                output.data = {"image/png": data["image/png"]}


def faults(notebook: nbformat.NotebookNode) -> list[str]:
    """What makes an executed notebook unfit to commit."""
    found = []
    size = len(nbformat.writes(notebook).encode())
    if size >= MAX_BYTES:
        found.append(f"it takes {size:,} bytes, and the limit is {MAX_BYTES:,}")
    if "widgets" in notebook.metadata:
        found.append("it holds widget state")
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "code" and cell.execution_count is None:
            found.append(f"cell {number} has not been run")
        for output in cell.get("outputs", []):
            found += [f"cell {number} {fault}" for fault in _output_faults(output)]
    return found


def _output_faults(output: nbformat.NotebookNode) -> list[str]:
    data = output.get("data", {})
    texts = [output.get("text", ""), data.get("text/plain", ""), data.get("text/html", "")]
    found = [f"shows the path {path}" for path in LOCAL_PATH.findall("\n".join(texts))]
    if WIDGET in data:
        found.append("shows a live widget")
    if output.output_type == "error" or output.get("name") == "stderr":
        found.append(f"shows an error or a warning: {output.get('evalue') or output.get('text')}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("notebooks", nargs="*", type=Path, default=NOTEBOOKS, help="default: all")
    failed = False
    for path in parser.parse_args().notebooks:
        notebook = execute(path)
        if found := faults(notebook):
            failed = True
            print(f"{path.name} is not saved:", *found, sep="\n  ", file=sys.stderr)
        else:
            nbformat.write(notebook, path)
            print(f"Saved {path.name}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
