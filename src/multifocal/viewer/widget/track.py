"""A track's alluvial diagram, linked to the flow map of one step."""

from __future__ import annotations

from typing import Any, Literal

import traitlets
from matplotlib.figure import Figure
from traitlets import observe, validate

from multifocal.analysis.track.result import Track
from multifocal.checks import flag, whole_number
from multifocal.problem.node_values import NodeValues
from multifocal.results.communities import Communities
from multifocal.viewer.plotting.alluvial import draw_alluvial, new_axes
from multifocal.viewer.scene.alluvial import Alluvial, alluvial_of
from multifocal.viewer.scene.coordinates import Positions
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.labels import Labels
from multifocal.viewer.scene.palette import Colours, checked_palette
from multifocal.viewer.scene.steps import TrackScene
from multifocal.viewer.scene.subject import Subject
from multifocal.viewer.scene.values import ColourBy
from multifocal.viewer.widget.export import png_of
from multifocal.viewer.widget.solver import Solver
from multifocal.viewer.widget.viewer import Viewer


class TrackViewer(Viewer):
    """The viewer of a track. `selected` may hold the nodes of any step.

    Attributes
    ----------
    step
        The one of the track's `steps` that the map shows.
    """

    step = traitlets.Any()

    def __init__(self, track: Track, diagram: Alluvial, scene: TrackScene, **traits: Any) -> None:
        self._track, self._diagram = track, diagram
        results = [frame.result for frame in scene.frames]
        titles: list[str | None] = [
            f"{diagram.axis} {column.title}".strip() for column in diagram.columns
        ]
        solver = Solver(results[0], True, {})
        subject = Subject(results, "track")
        super().__init__(
            subject, scene.frames, scene, titles, solver, step=track.steps[0], **traits
        )

    @property
    def results(self) -> list[Communities]:
        """The result of the step on show, with its own numbers."""
        return [self._track.stages[self._stop].result]

    def png(self) -> bytes:
        """Return the alluvial diagram as a static picture."""

        def draw(figure: Figure) -> None:
            draw_alluvial(new_axes(figure, self._diagram), self._diagram)

        return png_of(draw, dark=self.theme == "dark")

    @validate("step")
    def _checked_step(self, proposal: Any) -> Any:
        if proposal.value not in (steps := self._track.steps):
            raise ValueError(
                f"step must be one of the track's steps, from {steps[0]!r} to {steps[-1]!r}, "
                f"not {proposal.value!r}"
            )
        return proposal.value

    @observe("step")
    def _send_step(self, change: Any) -> None:
        self._stop = self._track.steps.index(change.new)

    @observe("_stop")
    def _receive_step(self, change: Any) -> None:
        self.step = self._track.steps[change.new]

    def _shown(self) -> list[Frame]:
        return [self._drawn[self._stop]]

    def _page_title(self) -> str:
        return ""


def view_track(
    track: Track,
    pos: Positions = None,
    label: Labels = None,
    *,
    names: NodeValues | None = None,
    max_communities: int | None = None,
    colour_by: ColourBy = "community",
    palette: Colours = None,
    arrows: bool | None = None,
    modules: bool | None = None,
    max_labels: int | None = None,
    walkers: bool = False,
    controls: bool = True,
    height: int | None = None,
    theme: Literal["auto", "light", "dark"] = "auto",
    geographic: bool | None = None,
    node_scale: float = 1.0,
    link_scale: float = 1.0,
) -> TrackViewer:
    diagram = alluvial_of(track, names, max_communities, checked_palette(palette))
    scales = {"node_scale": node_scale, "link_scale": link_scale}
    scene = TrackScene(track, diagram, pos, geographic=geographic, palette=palette, **scales)
    return TrackViewer(
        track,
        diagram,
        scene,
        label=label,
        colour_by=colour_by,
        arrows=None if arrows is None else flag("arrows", arrows),
        max_labels=None if max_labels is None else whole_number("max_labels", max_labels, least=0),
        modules=scene.is_large if modules is None else flag("modules", modules),
        walkers=walkers,
        controls=controls,
        height=height,
        theme=theme,
    )
