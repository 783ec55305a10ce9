"""The Minkowski differences of convex pieces, which distance, penetration and casts all read."""
