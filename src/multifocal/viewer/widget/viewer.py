"""The notebook widget: how its communities are shown, and what follows when that changes."""

from __future__ import annotations

import io
import os
from collections.abc import Hashable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import traitlets
from PIL import Image
from traitlets import Bool, Dict, Enum, Int, List, Unicode, observe, validate

from multifocal.formats.writing import replacing
from multifocal.results.communities import Communities
from multifocal.results.partitions import Partition
from multifocal.viewer.plotting.painter import Painter, panel_columns
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.labels import drawable, node_labels
from multifocal.viewer.scene.physical import layer_place
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.subject import Subject
from multifocal.viewer.scene.values import Values, is_our_own, shading_of
from multifocal.viewer.widget import wire
from multifocal.viewer.widget.assignments import NodeList
from multifocal.viewer.widget.export import (
    BUNDLE,
    codelengths_by_time,
    compact_png,
    page_of,
    png_of,
)
from multifocal.viewer.widget.saved_picture import SavedPicture
from multifocal.viewer.widget.settings import SettingsWidget
from multifocal.viewer.widget.solver import Solver

#: The traits that change the static picture.
PICTURED = (
    "_frames",
    "_stop",
    "_layer",
    "_labels",
    "_trail",
    "level",
    "colour_by",
    "arrows",
    "modules",
    "max_labels",
    "theme",
)


class Viewer(SettingsWidget):
    """The interactive flow map that `view` returns. Its traits and its controls move together.

    Attributes
    ----------
    markov_time, damping, variable, hierarchical, level
        The settings. When one is set, `result` follows.
    selected : list
        The selected nodes. States that you put in are replaced by their physical nodes.
    trail : list
        A walk to highlight, oldest node first. The last is drawn as the walker.
    label, colour_by, arrows, show_layer, modules, max_labels, walkers, controls, height, theme
        As in `view`.

    Examples
    --------
    >>> import multifocal as mf
    >>> viewer = mf.view(mf.examples.cliques_and_chain())
    >>> len(viewer.result)
    3
    >>> viewer.variable = False
    >>> len(viewer.result)
    4
    """

    _esm = BUNDLE

    selected = traitlets.Any()
    trail = traitlets.Any()
    label = traitlets.Any()
    show_layer = traitlets.Any()
    colour_by = traitlets.Any("community").tag(
        sync=True,
        to_json=lambda value, _: value if is_our_own(value) else "values",
        from_json=lambda value, viewer: value if is_our_own(value) else viewer._given_values,
    )
    arrows = Bool(None, allow_none=True).tag(sync=True)
    max_labels = Int(None, allow_none=True, min=0).tag(sync=True)
    modules = Bool().tag(sync=True)
    walkers = Bool().tag(sync=True)
    controls = Bool(True).tag(sync=True)
    height = Int(None, allow_none=True, min=100, max=4000).tag(sync=True)
    theme = Enum(["auto", "light", "dark"], "auto").tag(sync=True)

    # Each of these travels only when it changes. js/src/wire.ts has their shapes.
    _scene = Dict().tag(sync=True)
    _labels = Dict().tag(sync=True)
    _values = Dict().tag(sync=True)
    _layer = Int(None, allow_none=True).tag(sync=True)
    _selected: List[int] = List().tag(sync=True)
    _trail: List[int] = List().tag(sync=True)
    _picture_name = Unicode().tag(sync=True)
    _needs_poster = Bool().tag(sync=True)
    _poster = Dict().tag(sync=True)

    def __init__(
        self,
        subject: Subject,
        frames: list[Frame],
        scene: Scene,
        titles: list[str | None],
        solver: Solver,
        **traits: Any,
    ) -> None:
        self._is_ready = False
        self._subject, self._drawn, self._page = subject, frames, scene
        self._titles, self._solver = titles, solver
        first = subject.results[subject.start]
        # With states, the one that is searched has other nodes than the one that is drawn.
        self._problem, self._searched = scene.problem, first.found.problem
        layer_place(self._searched, traits.get("show_layer"))
        self._check_walkers(traits["walkers"])
        self._times_damping = first.damping
        self._picture = SavedPicture(self.png, self._outcomes)
        self._given_values: Any = None
        values = self._shade(traits["colour_by"])
        networks, times, panels = wire.shared_parts(scene, subject.results)
        message = wire.scene_message(scene) | {
            "mode": subject.mode,
            "adjustable": subject.adjustable,
            "columns": panel_columns(len(frames)) if subject.mode == "fixed" else 1,
            "networks": networks,
            "panels": [
                panel | {"title": title} for panel, title in zip(panels, titles, strict=True)
            ],
        }
        super().__init__(
            _scene=message,
            _labels=self._labels_message(traits.get("label")),
            _values=values,
            _times=times,
            _frames=[wire.frame_message(frame) for frame in frames],
            _stop=subject.start,
            selected=[],
            trail=[],
            **self._first_settings(),
            **traits,
        )
        self.on_msg(self._receive_picture)
        self._is_ready = True

    @property
    def result(self) -> Communities:
        """The communities on show; of several side by side, the first."""
        return self.results[0]

    @property
    def results(self) -> list[Communities]:
        """The communities in each panel."""
        self._follow_settings()
        return [frame.result for frame in self._shown()]

    def show(self, partition: Partition) -> None:
        """Colour by another partition of the same nodes, with positions and colours kept."""
        if self._subject.mode not in ("search", "partition"):
            raise ValueError("only the viewer of one graph or result can show another partition")
        self._keep(partition)

    def png(self) -> bytes:
        """Return a static picture. That of a large network is its map of modules."""
        painter = Painter(
            self._page,
            node_labels(self._problem, self.label),
            self._shading,
            self.modules or self._page.is_large,
            max_labels=self.max_labels,
            arrows=self.arrows,
            layer=self._layer,
            trail=self._trail,
        )
        frames = self._shown()
        return png_of(
            lambda figure: painter.draw(
                painter.new_axes(figure, len(frames)), frames, self._titles
            ),
            dark=self.theme == "dark",
        )

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Save the viewer as one file that works offline, with all that needs no kernel."""
        path, result = Path(path).expanduser(), self.result
        own = {*vars(SettingsWidget), *vars(Viewer)} - {"_esm"}
        state = self.get_state([key for key in self.keys if key in own])
        state |= {"_error": "", "_is_searching": False, "_picture_name": ""}
        state["_poster"] = {"data": self.png()}
        if self._subject.mode == "partition":
            state["_codelengths"] = codelengths_by_time(result)
        page = page_of(state, self._page_title() or drawable(path.stem))
        with replacing(path) as file:
            file.write(page)

    def community_colours(self) -> list[str]:
        """Return the colour of each community of `result`.

        :meta private:
        """
        return [self._page.palette.colours[place] for place in self._shown()[0].colouring.colour]

    def stand_in_for(self, picture: SavedPicture) -> None:
        """Hide a saved picture while this viewer is live, and send a message when it changes.

        :meta private:
        """
        self._picture_name = picture.name

    def __repr__(self) -> str:
        return f"<Viewer of {self._outcomes()}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"image/png": self.png()}, metadata

    def _ipython_display_(self) -> None:
        self.stand_in_for(self._picture)
        self._picture.show(*super()._repr_mimebundle_() or ({}, {}))

    @validate("selected", "trail")
    def _checked_list(self, proposal: Any) -> NodeList:
        name = proposal.trait.name
        return NodeList(self, name, partial(self._checked_nodes, name), proposal.value)

    @validate("colour_by")
    def _checked_colour_by(self, proposal: Any) -> Any:
        if self._is_ready:
            self._values = self._shade(proposal.value) or self._values
        return proposal.value

    @validate("label")
    def _checked_label(self, proposal: Any) -> Any:
        if self._is_ready:
            self._labels = self._labels_message(proposal.value)
        return proposal.value

    @validate("show_layer")
    def _checked_layer(self, proposal: Any) -> Any:
        if self._subject.mode == "track":
            raise ValueError("a track shows one step at a time: set step, and not show_layer")
        layer_place(self._searched, proposal.value)
        return proposal.value

    @validate("walkers")
    def _checked_walkers(self, proposal: Any) -> Any:
        self._check_walkers(proposal.value)
        return proposal.value

    @observe("show_layer")
    def _send_layer(self, change: Any) -> None:
        self._layer = layer_place(self._searched, change.new)

    @observe("label")
    def _send_usual_labels(self, change: Any) -> None:
        # traitlets lets None pass without calling a validator.
        if self._is_ready and change.new is None:
            self._labels = self._labels_message(None)

    @observe("_layer")
    def _receive_layer(self, change: Any) -> None:
        if self._is_ready and (states := self._page.states) and states.layers:
            self.show_layer = None if change.new is None else states.layers[change.new]

    @observe("selected", "trail")
    def _send_nodes(self, change: Any) -> None:
        setattr(self, f"_{change.name}", self._problem.nodes.numbers_of(change.new).tolist())

    @observe("_selected")
    def _receive_selection(self, change: Any) -> None:
        # An equal list would take the place of one that the user is still changing.
        if (nodes := self._problem.nodes.labels_of(change.new)) != self.selected:
            self.selected = nodes

    @observe(*PICTURED, "_needs_poster")
    def _send_pictures(self, change: Any) -> None:
        if self._is_ready:
            self._picture.outdate()
            if self._needs_poster:
                self._poster = {"data": self.png()}

    def _receive_picture(self, _: Any, message: Any, buffers: list[Any]) -> None:
        """The browser sends what it shows, zoom and all, when that has come to rest."""
        if self._picture_name == self._picture.name and buffers:
            image = Image.open(io.BytesIO(buffers[0]), formats=["png"])
            self._picture.replace(compact_png(image), int(message["width"]))

    def _page_title(self) -> str:
        return " | ".join(dict.fromkeys(" ".join(title.split()) for title in self._titles if title))

    def _outcomes(self) -> str:
        return "; ".join(frame.outcome() for frame in self._shown())

    def _checked_nodes(self, name: str, nodes: Any) -> list[Hashable]:
        if isinstance(nodes, str) or not isinstance(nodes, Iterable):
            raise TypeError(f"{name} must be a list of nodes, not {nodes!r}")
        labels = self._problem.nodes.labels_of(self._page.numbers_of(list(nodes), name).tolist())
        return labels if name == "trail" else list(dict.fromkeys(labels))

    def _check_walkers(self, are_on: Any) -> None:
        if are_on and self._page.layer_names:
            raise ValueError(
                "walkers aren't shown in layers, whose steps from one to another have no lines"
            )

    def _shade(self, colour_by: Any) -> wire.Json:
        """Take what to colour by, and return the message of its values, if it has any."""
        self._shading = shading_of(self._problem, colour_by, self._page.palette)
        if not isinstance(self._shading, Values):
            return {}
        self._given_values = colour_by
        return wire.values_message(self._shading)

    def _labels_message(self, label: Any) -> wire.Json:
        # Hovering and searching need names even where none are drawn.
        names = node_labels(self._problem, None) or []
        if label is None or isinstance(label, bool):
            return wire.labels_message(names, None, shown=label is not False)
        return wire.labels_message(node_labels(self._problem, label) or [], names, shown=True)
