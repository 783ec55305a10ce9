"""Outlining sprites."""
