"""Painting on a pyglet or arcade window, through OpenGL."""
