"""From outlines to convex pieces."""
