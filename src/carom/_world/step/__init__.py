"""From pairs to events."""
