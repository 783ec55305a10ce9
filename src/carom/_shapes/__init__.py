"""The public shapes, and the base that they share with colliders."""
