"""Painting on a Canvas 2D context, in JavaScript."""
