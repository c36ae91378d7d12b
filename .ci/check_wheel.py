"""Run the README's example on an installed wheel that has only its required dependencies."""

import re
import tempfile
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

import multifocal as mf

CHECKOUT = Path(__file__).resolve().parents[1]

assert mf.COMPILED, "the wheel's core isn't compiled"
assert CHECKOUT / "src" not in Path(mf.__file__).resolve().parents, "this is the checkout's source"
for optional in ("igraph", "pandas"):
    assert find_spec(optional) is None, f"{optional} is installed"

readme = (CHECKOUT / "README.md").read_text("utf-8")
(example,) = re.findall(r"^```python\n(.*?)^```", readme, re.DOTALL | re.MULTILINE)
with tempfile.TemporaryDirectory() as folder, chdir(folder):
    names = {}
    exec(example, names)
    result = names["result"]
    assert "Valjean" in result[names["G"].nodes["Valjean"]["community_vmt"]]
    result.view().to_html("map.html")
print(f"The README's example finds {len(result)} communities with {mf.__file__}")
