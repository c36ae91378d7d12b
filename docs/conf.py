"""Sphinx's settings. Neither the build nor the site uses the network."""

import shutil
from pathlib import Path

import networkx as nx

import multifocal as mf

DOCS = Path(__file__).parent

project = "multifocal"
copyright = "The multifocal developers"
release = mf.__version__

extensions = [
    "myst_nb",
    "numpydoc",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.mathjax",
    "sphinx-mathjax-offline",
    "sphinx_copybutton",
]

myst_enable_extensions = ["dollarmath"]
myst_fence_as_directive = ["math"]
myst_heading_anchors = 3
nb_execution_mode = "off"

templates_path = ["_templates"]
exclude_patterns = ["_templates"]
default_role = "py:obj"
autodoc_class_signature = "separated"
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # the docstrings give types in words
autosummary_filename_map = {  # some file systems ignore case
    name: f"{name}-class"
    for name in (
        "multifocal.Flow",
        "multifocal.analysis.Limits",
        "multifocal.analysis.Significance",
        "multifocal.analysis.Sweep",
    )
}
numpydoc_show_class_members = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = project
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_copy_source = False
copybutton_exclude = ".linenos, .gp, .go"


def copy_notebooks(app, config):
    """Sphinx reads only its own folder."""
    (DOCS / "notebooks").mkdir(exist_ok=True)
    for notebook in (DOCS.parent / "notebooks").glob("*.ipynb"):
        shutil.copy2(notebook, DOCS / "notebooks")


def export_front_page_map(app):
    sweep = mf.sweep(nx.les_miserables_graph(), progress=False)
    sweep.view(height=440).to_html(Path(app.outdir) / "les-miserables.html")


def setup(app):
    app.connect("config-inited", copy_notebooks)
    app.connect("builder-inited", export_front_page_map)
