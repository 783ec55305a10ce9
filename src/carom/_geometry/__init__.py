"""Numbers in, numbers out: overlap, distance, push-out and casts between geometries."""
