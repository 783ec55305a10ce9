"""Questions about one region of a world."""
