"""A viewer's settings, and the searches that keep its communities in step with them."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import traitlets
from traitlets import Bool, Dict, Int, List, Unicode, observe, validate

from multifocal.checks import flag
from multifocal.core.search.task import Task
from multifocal.options import checked_damping, checked_level, checked_markov_time
from multifocal.problem.problem import Problem
from multifocal.results.building import scored
from multifocal.results.communities import Communities
from multifocal.results.partitions import Partition, as_tree
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.labels import drawable
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.subject import Subject
from multifocal.viewer.widget import wire
from multifocal.viewer.widget.assignments import KnownNames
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


class SettingsWidget(KnownNames, anywidget.AnyWidget):
    """The part of a `Viewer` that decides which communities are on show."""

    markov_time = traitlets.Any().tag(sync=True)
    damping = traitlets.Any().tag(
        sync=True,
        to_json=lambda value, _: wire.finite_or_none(value),
        from_json=lambda value, _: math.inf if value is None else value,
    )
    variable = traitlets.Any().tag(sync=True)
    hierarchical = traitlets.Any().tag(sync=True)
    level = traitlets.Any().tag(sync=True)

    _times: List[wire.Json] = List().tag(sync=True)
    _frames: List[wire.Json] = List().tag(sync=True)
    _stop = Int().tag(sync=True)
    _request = Dict().tag(sync=True)
    _reply = Dict().tag(sync=True)
    _is_searching = Bool().tag(sync=True)
    _error = Unicode().tag(sync=True)

    # The viewer sets these.
    _is_ready: bool
    _subject: Subject
    _solver: Solver
    _page: Scene
    _searched: Problem
    _drawn: list[Frame]
    _times_damping: float

    def _first_settings(self) -> dict[str, Any]:
        subject = self._subject
        first, in_sweep = subject.results[subject.start], subject.axis == "damping"
        settings = _settings_of(
            first, first.damping if in_sweep else first.found.problem.model["damping"]
        )
        if any(result.level != first.level for result in subject.results):
            settings["level"] = None
        return settings

    def _keep(self, partition: Partition) -> None:
        with _searching:
            tree = as_tree(partition, self._searched)
            self._follow_settings()
            task = self._shown()[0].result.found.task
            self._solver.first = scored(self._searched, tree, task, self.level)
            self._send_result(self._solver.first)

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

    @observe("_stop")
    def _receive_stop(self, change: Any) -> None:
        if self._is_ready and (axis := self._subject.axis):
            setattr(self, axis, getattr(self._subject.results[change.new], axis))

    @observe("_request")
    def _answer(self, change: Any) -> None:
        """The browser asks for one thing at a time: widths alone, or a search as well."""
        request, self._error = change.new, ""
        settings = request["settings"]
        settings = settings | {"damping": math.inf} if settings["damping"] is None else settings
        try:
            if request["search"]:
                self._adopt(settings)
            else:
                with self._search():
                    damping = self._effective_damping(settings["variable"], settings["damping"])
                    self._send_times(damping)
        except (Exception, KeyboardInterrupt):
            # An observer's error goes to the log, but it may have kept changes back.
            self.send_state(list(SETTINGS))
            if not self._error:
                self._follow_settings()
                raise
        finally:
            self._reply = {"id": request["id"]}

    @observe(*SETTINGS)
    def _follow_settings(self, change: Any = None) -> None:
        subject = self._subject
        if not self._is_ready or subject.mode in ("fixed", "track"):
            return
        if subject.axis:
            self._stop = subject.nearest_stop(getattr(self, subject.axis))
            return
        with _searching:
            if self.variable and self.damping == "auto":
                with self._search():
                    damping = self._solver.auto_damping
                self.damping = damping
            damping = self._effective_damping(self.variable, self.damping)
            min_size = self._solver.first.found.task.min_size
            task = Task(damping, self.markov_time, self.hierarchical, min_size)
            if task == self._drawn[0].result.found.task:
                self._send_times(damping)
                return
            with self._search():
                self._send_times(damping)
                self._send_result(self._solver.solve(task, self.level))

    @contextmanager
    def _search(self) -> Iterator[None]:
        """Say that a search is on. If it fails, say why, and return to the settings on show."""
        self._is_searching, self._error = True, ""
        try:
            yield
        except (Exception, KeyboardInterrupt) as failure:
            self._adopt(_settings_of(self._shown()[0].result, self.damping))
            self._error = drawable(failure) or type(failure).__name__
            raise
        finally:
            self._is_searching = False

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
            self._times = [wire.times_message(self._searched, damping)]
            self._times_damping = damping

    def _send_result(self, result: Communities) -> None:
        self._drawn = [Frame.of(result, self._page.colourer, self._shown()[0])]
        self._error = ""
        self._frames = [wire.frame_message(self._drawn[0])]

    def _shown(self) -> list[Frame]:
        frames = [self._drawn[self._stop]] if self._subject.axis else self._drawn
        return [
            frame if self.level in (None, frame.result.level) else frame.at_level(self.level)
            for frame in frames
        ]


def _settings_of(result: Communities, model_damping: Any) -> dict[str, Any]:
    variable = result.damping != math.inf
    return {
        "markov_time": result.markov_time,
        "damping": result.damping if variable else model_damping,
        "variable": variable,
        "hierarchical": result.found.task.hierarchical,
        "level": result.level,
    }
