"""A graph's arrays and its dynamics, ready to search."""
