"""From candidates to overlapping pairs, and their contacts."""
