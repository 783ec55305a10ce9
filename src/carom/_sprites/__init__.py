"""The search behind `carom.pygame`."""
