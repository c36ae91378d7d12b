"""The flow map: one scene, drawn by a notebook widget, by matplotlib and in exported HTML."""

from multifocal.viewer.plotting import plot
from multifocal.viewer.widget import view
from multifocal.viewer.widget.track import TrackViewer
from multifocal.viewer.widget.viewer import Viewer

__all__ = ["TrackViewer", "Viewer", "plot", "view"]
