"""Boxes in, candidates out: the grid, the quadtree and brute force. They know no shapes."""
