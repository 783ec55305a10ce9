"""Boxes in, candidate pairs out. It knows no shapes."""
