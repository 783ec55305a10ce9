"""A painter for each kind of target."""
