"""Where the walker goes, and how fast: the walk, PageRank and Markov time."""
