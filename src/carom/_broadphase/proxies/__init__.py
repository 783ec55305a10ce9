"""What the broad phase knows of a collider: a box and a filter group."""
