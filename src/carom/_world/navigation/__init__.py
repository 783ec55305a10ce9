"""Shortest paths for a circle among static solids."""
