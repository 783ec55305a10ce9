"""Moving a collider through its world without tunnelling or snagging."""
