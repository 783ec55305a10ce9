"""A grid that a counting sort builds anew in each frame, to pair the proxies that moved."""
