"""A real JupyterLab on loopback, driven through Chromium. The viewer's tests use it too."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, Playwright

CHROMIUM = shutil.which("chromium")
SECONDS_TO_START = 120

_KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
_EVALUATE = f"""async (expression) => {{
    const request = {{ code: "", silent: true, user_expressions: {{ value: expression }} }};
    return (await {_KERNEL}.requestExecute(request).done).content.user_expressions.value;
}}"""
_RUN = """async (code) => {
    const { content } = jupyterapp.shell.currentWidget;
    content.model.sharedModel.insertCell(0, { cell_type: "code", source: code, metadata: {} });
    content.activeCellIndex = 0;
    await content.activeCell.ready;
    await new Promise((idle) => requestIdleCallback(idle, { timeout: 300 }));
    await jupyterapp.commands.execute("notebook:run-cell");
    return content.widgets[0].model.toJSON().outputs;
}"""
_CLEAR = """() => {
    const cells = jupyterapp.shell.currentWidget.content.model.sharedModel;
    cells.deleteCellRange(0, cells.cells.length - 1);
}"""


def launch(playwright: Playwright, *arguments: str) -> Browser:
    """Start Chromium, with WebGL in software where there is no GPU."""
    arguments = ("--enable-unsafe-swiftshader", *arguments)
    return playwright.chromium.launch(executable_path=CHROMIUM, args=list(arguments))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def serving(module_and_options: Sequence[str], folder: Path, **variables: str) -> Iterator[str]:
    """Run a Python module as a server on a free port of loopback, and yield its address."""
    port, log = free_port(), folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", *module_and_options, f"--port={port}"],
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + SECONDS_TO_START
        while not _is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server didn't start:\n{log.read_text()}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def jupyter_lab(folder: Path) -> Iterator[str]:
    """Serve an empty notebook from a folder, apart from the user's settings. Yield its address."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cell = {"cell_type": "raw", "id": "last", "metadata": {}, "source": ""}
    notebook = {"cells": [cell], "metadata": {"kernelspec": kernel}}
    (folder / "viewer.ipynb").write_text(
        json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5})
    )
    token = secrets.token_hex()
    options = [
        *("jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    variables = {name: str(folder / name.lower()) for name in places}
    with serving(options, folder, JUPYTER_TOKEN=token, **variables) as address:
        yield f"{address}/doc/tree/viewer.ipynb?token={token}"


class Notebook:
    """The notebook in a page. New cells go on top, where they are in sight."""

    def __init__(self, page: Page, address: str) -> None:
        self.page, self._address = page, address
        self.reopen()

    def reopen(self) -> None:
        """Load the page anew, with the notebook as it was saved."""
        self.page.goto(self._address)
        self.page.wait_for_function(
            f"() => globalThis.{_KERNEL.replace('.', '?.')}?.status === 'idle'",
            timeout=1000 * SECONDS_TO_START,
        )

    def run(self, code: str) -> list[dict[str, Any]]:
        """Run code in a new cell, and return its outputs as they would be saved."""
        outputs = self.page.evaluate(_RUN, code)
        for output in outputs:
            if output["output_type"] == "error":
                raise RuntimeError("\n".join(output["traceback"]))
        return outputs

    def value(self, expression: str) -> Any:
        """Evaluate an expression in the kernel. Its value must be a Python literal."""
        reply = self.page.evaluate(_EVALUATE, f"repr(({expression}))")
        if reply["status"] != "ok":
            raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
        return ast.literal_eval(ast.literal_eval(reply["data"]["text/plain"]))

    def show(self, code: str) -> Locator:
        """Run a cell that shows a viewer, and return that once it is drawn."""
        self.run(code)
        viewer = self.page.locator(".jp-CodeCell").first.locator(".multifocal-viewer")
        viewer.locator("[data-drawn]").first.wait_for()
        return viewer

    def clear(self) -> None:
        self.page.evaluate(_CLEAR)
