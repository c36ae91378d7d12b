"""Flow-based community detection with variable Markov time."""
