"""Painting on a pygame `Surface`."""
