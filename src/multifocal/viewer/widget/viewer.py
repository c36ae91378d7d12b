"""The notebook widget: its traits, and what follows when one changes."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from traitlets import Bool, Dict, Enum, Int, List, observe, validate

from multifocal.checks import flag
from multifocal.core.search.task import Task
from multifocal.formats.writing import replacing
from multifocal.options import checked_damping, checked_level, checked_markov_time
from multifocal.results.building import scored
from multifocal.results.communities import Communities
from multifocal.results.partitions import Partition, as_tree
from multifocal.viewer.plotting.painter import Painter, panel_columns
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.labels import node_labels
from multifocal.viewer.scene.scene import Scene, checked_colour_by
from multifocal.viewer.scene.subject import Subject
from multifocal.viewer.widget import wire
from multifocal.viewer.widget.export import BUNDLE, page_of, png_of
from multifocal.viewer.widget.solver import Solver

SETTINGS: dict[str, Callable[[str, Any], Any]] = {
    "markov_time": checked_markov_time,
    "damping": checked_damping,
    "variable": flag,
    "hierarchical": flag,
    "level": lambda name, value: checked_level(value),
}

# JupyterLab delivers a widget's messages on a thread of their own.
_searching = threading.RLock()


class Viewer(anywidget.AnyWidget):
    """The interactive flow map that `view` returns. Its traits and its controls move together.

    Attributes
    ----------
    markov_time, damping, variable, hierarchical, level
        The settings. When one is set, `result` follows.
    selected : list
        The selected nodes.
    trail : list
        A walk to highlight, oldest node first. The last is drawn as the walker.
    label, colour_by, modules, walkers, controls, height, theme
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

    markov_time = traitlets.Any().tag(sync=True)
    damping = traitlets.Any().tag(
        sync=True,
        to_json=lambda value, _: wire.finite_or_none(value),
        from_json=lambda value, _: math.inf if value is None else value,
    )
    variable = traitlets.Any().tag(sync=True)
    hierarchical = traitlets.Any().tag(sync=True)
    level = traitlets.Any().tag(sync=True)
    selected = traitlets.Any()
    trail = traitlets.Any()
    label = traitlets.Any()
    colour_by = Enum(["community", "time"], "community").tag(sync=True)
    modules = Bool().tag(sync=True)
    walkers = Bool().tag(sync=True)
    controls = Bool(True).tag(sync=True)
    height = Int(None, allow_none=True, min=100, max=4000).tag(sync=True)
    theme = Enum(["auto", "light", "dark"], "auto").tag(sync=True)

    # Each of these travels only when it changes. js/src/wire.ts has their shapes.
    _scene = Dict().tag(sync=True)
    _labels = Dict().tag(sync=True)
    _times: List[wire.Json] = List().tag(sync=True)
    _frames: List[wire.Json] = List().tag(sync=True)
    _stop = Int().tag(sync=True)
    _selected: List[int] = List().tag(sync=True)
    _trail: List[int] = List().tag(sync=True)
    _request = Dict().tag(sync=True)
    _reply = Dict().tag(sync=True)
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
        self._problem = first.found.problem
        self._times_damping = first.damping
        networks, times, panels = _shared_parts(subject.results)
        message = wire.scene_message(scene) | {
            "mode": subject.mode,
            "adjustable": subject.adjustable,
            "columns": panel_columns(len(frames)) if subject.mode == "fixed" else 1,
            "networks": networks,
            "panels": [
                panel | {"title": title} for panel, title in zip(panels, titles, strict=True)
            ],
        }
        in_sweep = subject.axis == "damping"
        settings = _settings_of(
            first, first.damping if in_sweep else first.found.problem.model["damping"]
        )
        if any(result.level != first.level for result in subject.results):
            settings["level"] = None
        super().__init__(
            _scene=message,
            _labels=self._labels_message(traits.get("label")),
            _times=times,
            _frames=[wire.frame_message(frame) for frame in frames],
            _stop=subject.start,
            selected=[],
            trail=[],
            **settings,
            **traits,
        )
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
        with _searching:
            tree = as_tree(partition, self._problem)
            self._solver.first = scored(self._problem, tree, self.result.found.task, self.level)
            self._send_result(self._solver.first)

    def png(self) -> bytes:
        """Return a static picture. That of a large network is its map of modules."""
        frames = self._shown()
        labels = node_labels(self._problem, self.label)
        modules = self.modules or self._page.is_large
        colour_by = checked_colour_by(self.colour_by)
        painter = Painter(self._page, labels, colour_by, modules, trail=self._trail)
        return png_of(painter, frames, self._titles, dark=self.theme == "dark")

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Save the viewer as one file that works offline, with all that needs no kernel."""
        self._follow_settings()
        state = self.get_state([key for key in self.keys if key in vars(Viewer) and key != "_esm"])
        page = page_of(state | {"_poster": {"data": self.png()}})
        with replacing(Path(path).expanduser()) as file:
            file.write(page)

    def __repr__(self) -> str:
        return f"<Viewer of {'; '.join(frame.outcome() for frame in self._shown())}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"image/png": self.png()}, metadata

    @validate(*SETTINGS)
    def _checked_setting(self, proposal: Any) -> Any:
        name, value = proposal.trait.name, proposal.value
        if not self._is_ready or (value is None and name == "level" and self.level is None):
            return value
        value = SETTINGS[name](name, value)
        subject = self._subject
        if name == subject.axis:
            return getattr(subject.results[subject.nearest_stop(value)], name)
        if name not in subject.adjustable and value != getattr(self, name):
            free = ", ".join(subject.adjustable) or "no setting"
            raise ValueError(f"{name} is fixed in this viewer, where {free} can be changed")
        return value

    @validate("selected", "trail")
    def _checked_nodes(self, proposal: Any) -> list[Hashable]:
        name, nodes = proposal.trait.name, proposal.value
        if isinstance(nodes, str) or not isinstance(nodes, Iterable):
            raise TypeError(f"{name} must be a list of nodes, not {nodes!r}")
        known = self._problem.nodes
        labels = known.labels_of(known.numbers_of(nodes, name).tolist())
        return labels if name == "trail" else list(dict.fromkeys(labels))

    @validate("label")
    def _checked_label(self, proposal: Any) -> Any:
        if self._is_ready:
            self._labels = self._labels_message(proposal.value)
        return proposal.value

    @observe("selected", "trail")
    def _send_nodes(self, change: Any) -> None:
        setattr(self, f"_{change.name}", self._problem.nodes.numbers_of(change.new).tolist())

    @observe("_selected")
    def _receive_selection(self, change: Any) -> None:
        self.selected = self._problem.nodes.labels_of(change.new)

    @observe("_stop")
    def _receive_stop(self, change: Any) -> None:
        if self._is_ready and (axis := self._subject.axis):
            setattr(self, axis, getattr(self._subject.results[change.new], axis))

    @observe("_request")
    def _answer(self, change: Any) -> None:
        """The browser asks for one thing at a time: widths alone, or a search as well."""
        request, error = change.new, None
        try:
            settings = request["settings"]
            settings = settings | {"damping": math.inf} if settings["damping"] is None else settings
            if request["search"]:
                self._adopt(settings)
            else:
                self._send_times(self._effective_damping(settings["variable"], settings["damping"]))
        except (Exception, KeyboardInterrupt) as failure:
            error = str(failure) or type(failure).__name__
            self._adopt(_settings_of(self._shown()[0].result, self.damping))
        self._reply = {"id": request["id"], "error": error}

    @observe(*SETTINGS)
    def _follow_settings(self, change: Any = None) -> None:
        subject = self._subject
        if not self._is_ready or subject.mode == "fixed":
            return
        if subject.axis:
            self._stop = subject.nearest_stop(getattr(self, subject.axis))
            return
        with _searching:
            damping = self._effective_damping(self.variable, self.damping)
            if self.variable and self.damping == "auto":
                self.damping = damping
            self._send_times(damping)
            min_size = self._solver.first.found.task.min_size
            task = Task(damping, self.markov_time, self.hierarchical, min_size)
            if task != self._drawn[0].result.found.task:
                self._send_result(self._solver.solve(task, self.level))

    @observe("_needs_poster", "_frames", "_stop", "level", "colour_by", "modules")
    def _send_poster(self, change: Any) -> None:
        if self._is_ready and self._needs_poster:
            self._poster = {"data": self.png()}

    def _adopt(self, settings: dict[str, Any]) -> None:
        """Change several settings, and search only once."""
        with self.hold_trait_notifications():
            for name in settings.keys() & set(self._subject.adjustable):
                setattr(self, name, settings[name])
        self._follow_settings()

    def _effective_damping(self, variable: bool, damping: Any) -> float:
        if not variable:
            return math.inf
        with _searching:
            return self._solver.auto_damping if damping == "auto" else float(damping)

    def _send_times(self, damping: float) -> None:
        if damping != self._times_damping:
            self._times = [wire.times_message(self._problem, damping)]
            self._times_damping = damping

    def _send_result(self, result: Communities) -> None:
        self._drawn = [Frame.of(result, self._shown()[0])]
        self._frames = [wire.frame_message(self._drawn[0])]

    def _shown(self) -> list[Frame]:
        frames = [self._drawn[self._stop]] if self._subject.axis else self._drawn
        return [
            frame if self.level in (None, frame.result.level) else frame.at_level(self.level)
            for frame in frames
        ]

    def _labels_message(self, label: Any) -> wire.Json:
        # Hovering and searching need names even where none are drawn.
        labels = node_labels(self._problem, None if label is False else label)
        return wire.labels_message(labels or [], shown=label is not False)


def _settings_of(result: Communities, model_damping: Any) -> dict[str, Any]:
    variable = result.damping != math.inf
    return {
        "markov_time": result.markov_time,
        "damping": result.damping if variable else model_damping,
        "variable": variable,
        "hierarchical": result.found.task.hierarchical,
        "level": result.level,
    }


def _shared_parts(
    results: Sequence[Communities],
) -> tuple[list[wire.Json], list[wire.Json], list[wire.Json]]:
    """Return the distinct networks and times among results, and which each result has."""
    networks: list[wire.Json] = []
    times: list[wire.Json] = []
    network_of = {
        problem: _place(networks, wire.network_message(problem))
        for problem in dict.fromkeys(result.found.problem for result in results)
    }
    times_of = {
        key: _place(times, wire.times_message(*key))
        for key in dict.fromkeys((result.found.problem, result.damping) for result in results)
    }
    panels = [
        {
            "network": network_of[result.found.problem],
            "times": times_of[result.found.problem, result.damping],
        }
        for result in results
    ]
    return networks, times, panels


def _place(distinct: list[wire.Json], message: wire.Json) -> int:
    if message not in distinct:
        distinct.append(message)
    return distinct.index(message)
