"""What a search gives its user: communities, flows, summaries and attributes."""
