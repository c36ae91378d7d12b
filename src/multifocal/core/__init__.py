"""Arrays in, arrays out: flow, Markov time, the map equation and the search."""

from multifocal.core import arrays

COMPILED: bool = not arrays.__file__.endswith(".py")
