"""Moves bodies among solids: one at a time, in chains, and in crowds."""
