"""The map equation as an actual code, and its first search step by step."""

from multifocal.teaching.codes import Code, Codeword
from multifocal.teaching.huffman import huffman_code
from multifocal.teaching.maps import plot_regions
from multifocal.teaching.player import Player
from multifocal.teaching.search import annealing, greedy_merging
from multifocal.teaching.steps import Step, Steps
from multifocal.teaching.walk_view import view_walk
from multifocal.teaching.walks import random_walk

__all__ = [
    "Code",
    "Codeword",
    "Player",
    "Step",
    "Steps",
    "annealing",
    "greedy_merging",
    "huffman_code",
    "plot_regions",
    "random_walk",
    "view_walk",
]
