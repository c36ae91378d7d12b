"""The flow map: one scene, drawn by a notebook widget, by matplotlib and in exported HTML."""

from multifocal.viewer.plotting import plot

__all__ = ["plot"]
