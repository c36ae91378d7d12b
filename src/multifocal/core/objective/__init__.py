"""What a search minimizes: the codebooks of the map equation."""
